\name{wf_regress}
\alias{wf_regress}
\alias{predict.wf_regression}
\title{Fit with covariates}
\description{
  A maximum-likelihood fit in which loc and the logarithm of scale are linear in terms, as for
  extremes with a trend or an accelerated life test. Intervals are from the profile likelihood.
}
\usage{
wf_regress(x, family, data = NULL, loc = NULL, scale = NULL, given = NULL, ...)

\method{predict}{wf_regression}(object, newdata = NULL, ..., given = newdata)
}
\arguments{
  \item{x}{As for \code{\link{wf_fit}}. The terms on the right of a formula are those of loc; but if
    loc is fixed, as in \code{"weibull2"}, those of scale. The extremes of blocks bring the
    covariate \code{year}.}
  \item{family}{A name from \code{\link{wf_families}}.}
  \item{data}{A data frame for the formulas. It is joined to extremes on its column \code{year}.}
  \item{loc, scale}{Formulas such as \code{~ year + site}. A term is a column, or \code{log()},
    \code{factor()} or, for degrees Celsius, \code{arrhenius()} of one. Labels are measured from a
    factor's first level, or else the first in sorted order. A covariate may not be \code{NA}.}
  \item{given, newdata}{A data frame or a named list: the covariates at which to give figures.}
  \item{...}{Arguments of \code{\link{wf_sample}}, and the \link[=wf_options]{options} \code{fixed},
    \code{log}, \code{quantiles}, \code{return_periods}, \code{at}, \code{per_year}, \code{tail},
    \code{level} and \code{side}. \code{draws = 0} leaves out the intervals.}
  \item{object}{A regression.}
}
\value{
  A list whose \code{coefficients} and likelihood-ratio \code{tests} are data frames. It has the
  methods of a \link[=wf_fit]{fit}.
}
\examples{
sea <- data.frame(year = 1961:2020)
sea$level <- 0.5 * (sea$year - 1961) + wf_draw("gumbel(loc=100, scale=15)", 60, seed = 1)
trend <- wf_regress(level ~ year, "gev", sea)
trend
predict(trend, data.frame(year = c(2000, 2020)), quantiles = 0.99)
plot(trend)
}
