\name{wf_distribution}
\alias{wf_distribution}
\alias{wf_families}
\alias{wf_cdf}
\alias{wf_density}
\alias{wf_draw}
\title{Distributions}
\description{
  A member of a family, a fitted model, or a sample's own distribution. \code{quantile} gives its
  quantiles.
}
\usage{
wf_families()
wf_distribution(x, ..., corrected = FALSE, given = NULL)
wf_cdf(x, at, tail = c("lower", "upper"))
wf_density(x, at)
wf_draw(x, n, seed = sample.int(.Machine$integer.max, 1))
}
\arguments{
  \item{x}{A distribution; a family's name, or text such as \code{"gumbel(loc=10, scale=2)"}; a fit,
    for its model at the plain estimates; or a sample.}
  \item{...}{The parameters of a family. loc is 0 and scale 1 unless given.}
  \item{corrected}{For a fit: the distribution whose quantiles are the corrected ones.}
  \item{given}{For a regression: a value of each covariate.}
  \item{at}{Values.}
  \item{tail}{\code{"upper"} gives the probability of exceeding them.}
  \item{n}{How many values to draw.}
  \item{seed}{By default it follows \code{set.seed}.}
}
\value{A data frame of the families, a distribution, or numbers.}
\examples{
head(wf_families())
flood <- wf_distribution("gev", xi = 0.1, loc = 900, scale = 300)
quantile(flood, 0.99)
wf_cdf(flood, 2500, tail = "upper")
}
