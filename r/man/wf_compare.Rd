\name{wf_compare}
\alias{wf_compare}
\alias{wf_distance}
\title{Compare two samples or models}
\description{
  The Wasserstein distance, in the unit of the values; how much of it is a shift, a change of spread
  and a change of shape; and for two samples, tests that they come from one population.
}
\usage{
wf_compare(a, b = NULL, data = NULL, ...)
wf_distance(a, b)
}
\arguments{
  \item{a, b}{Complete samples, or anything else that \code{\link{wf_distribution}} takes. For
    \code{wf_compare}, \code{a} may be a formula such as \code{latency ~ release}, with two groups.}
  \item{data}{A data frame for the formula.}
  \item{...}{\code{log} compares logarithms. \code{quantiles} gives b less a at those probabilities,
    with intervals at \code{level} that assume no family. \code{draws} (999) and \code{seed} are for
    the permutations. \code{threads} is as \link[=wf_options]{elsewhere}.}
}
\value{
  A number from \code{wf_distance}. From \code{wf_compare}, a list with \code{distance},
  \code{p_value}, \code{rank_p_value}, which no skew or outlier blunts, and
  \code{quantile_differences}. \code{as.data.frame} gives one row, and \code{plot} draws
  both quantile functions.
}
\examples{
light <- read.csv(system.file("extdata", "michelson.csv", package = "wasserfit"))
wf_compare(speed_km_s ~ experiment, data = subset(light, experiment <= 2), quantiles = 0.5)
wf_distance("normal", "normal(loc=3, scale=5)")
}
