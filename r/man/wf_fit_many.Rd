\name{wf_fit_many}
\alias{wf_fit_many}
\title{Fit many series}
\description{Fits each series as \code{\link{wf_fit}} would. One that fails costs only its own row.}
\usage{wf_fit_many(x, family, data = NULL, ..., groups = NULL, axis = 1)}
\arguments{
  \item{x}{A formula such as \code{peak ~ river + site}; a matrix or data frame with a series in each
    column; an array; a list of anything that \code{wf_fit} takes; or values with \code{groups}.}
  \item{family}{A name from \code{\link{wf_families}}.}
  \item{data}{A data frame for the formula.}
  \item{...}{As for \code{\link{wf_fit}}, but only \code{draws} adds inference: 0 gives standard
    errors, and 9999 corrected values, intervals and tests too.}
  \item{groups}{A label for each value, or a named list of such.}
  \item{axis}{The dimension of an array along which each series runs.}
}
\value{
  A data frame with a row for each series. Its columns are named as in the command's CSV, such as
  \code{scale}, \code{return_level_100} and \code{return_level_100_upper}. \code{warnings} has codes,
  and \code{error} says why a series was not fitted. The rows of an array are in its own order, so
  \code{array(result$scale, dim(x)[-axis])} is a map.
}
\examples{
light <- read.csv(system.file("extdata", "michelson.csv", package = "wasserfit"))
wf_fit_many(speed_km_s ~ experiment, "normal", light, quantiles = 0.9)
}
