\name{wf_fit}
\alias{wf_fit}
\alias{predict.wf_fit}
\alias{quantile.wf_fit}
\alias{plot.wf_fit}
\alias{coef.wf_model}
\alias{confint.wf_model}
\title{Fit one family}
\description{Fits a family to a sample, with corrected values, intervals and a test of fit.}
\usage{
wf_fit(x, family, data = NULL, ...)

\method{predict}{wf_fit}(object, ...)
\method{quantile}{wf_fit}(x, probs = c(0.25, 0.5, 0.75), corrected = FALSE, ...)
\method{coef}{wf_model}(object, corrected = FALSE, ...)
\method{confint}{wf_model}(object, parm, level = 0.95, ...)
\method{plot}{wf_fit}(x, which = NULL, ...)
}
\arguments{
  \item{x}{Numbers, a \code{Surv} object, a \code{\link{wf_sample}}, \code{\link{wf_extremes}}, or
    a formula such as \code{peak ~ 1} with one of those on its left. \code{NA} values are left out
    and counted. For a method, a fit.}
  \item{family}{A name from \code{\link{wf_families}}.}
  \item{data}{A data frame for the formula.}
  \item{...}{The \link[=wf_options]{options}, and arguments of \code{\link{wf_sample}}, which
    may name columns of \code{data}. \code{predict} takes the options of inference, and
    \code{plot} graphical parameters.}
  \item{object}{A fit.}
  \item{probs}{Probabilities of not being exceeded.}
  \item{corrected}{Give corrected values in place of plain estimates.}
  \item{parm, level}{The parameters, all by default, and the level of their intervals.}
  \item{which}{Any of \code{"return_levels"}, \code{"qq"} and \code{"density"}, the default; or of
    \code{"weibull"} and \code{"lognormal"} paper and \code{"survival"}, as for a life study.}
}
\value{
  A list with the fields of the command's JSON. \code{params}, \code{quantiles},
  \code{probabilities} and \code{warnings} are data frames, and \code{p_value} is that of the test.

  \code{as.data.frame} gives every figure, and \code{predict} those that its options ask for.
  \code{summary} adds advice. \code{vcov}, \code{nobs} and \code{update} work as usual, and so do
  \code{logLik} and \code{AIC} under \code{method = "mle"}.
}
\examples{
potomac <- read.csv(system.file("extdata", "potomac.csv", package = "wasserfit"))
fit <- wf_fit(peak_cfs ~ 1, "gev", potomac, return_periods = 100, per_year = 1)
summary(fit)
confint(fit)
predict(fit, return_periods = c(10, 500), at = 480000)
plot(fit)
}
