\name{wasserfit-package}
\alias{wasserfit-package}
\alias{wasserfit}
\alias{wf_options}
\title{Overview, options and conditions}
\description{
  \code{\link{wf_fit}} fits one family, and \code{\link{wf_rank}} tries them all.
  \code{\link{wf_sample}} describes censored data, and \code{\link{wf_extremes}} takes the extremes
  of a dated series. \code{\link{wf_regress}} adds covariates, and \code{\link{wf_fit_many}} fits
  many series. \code{\link{wf_compare}} and \code{\link{wf_map}} work on pairs of samples.

  The figures are those of the \command{wasserfit} command and its Python package. The options go by
  name, in full, and \code{NULL} stands for the default.
}
\section{Options of fitting}{
  \describe{
    \item{\code{method}}{\code{"wasserstein"}, \code{"efficient"}, \code{"mle"}, \code{"lmoments"}
      or \code{"score"}. The default is the first for complete data. Incomplete data get the
      efficient estimator where their ranks allow, and else likelihood.}
    \item{\code{fixed}}{Parameters to hold, as in \code{c(loc = 0)}.}
    \item{\code{log}}{Fit the natural logarithms. Quantiles stay in the data's unit.}
    \item{\code{trim}}{The shares to cut from the low and the high end, as in \code{c(0, 0.02)}.}
    \item{\code{zeros}}{Give the zeros a mass of their own.}
    \item{\code{support}}{\code{"positive"} or \code{"real"}: where values can be. It is positive
      if no value is negative.}
  }
}
\section{Options of inference}{
  \describe{
    \item{\code{quantiles}}{Probabilities of not being exceeded, such as 0.1 for a B10 life.}
    \item{\code{return_periods}}{They count values, or years if \code{per_year} is given.}
    \item{\code{per_year}}{The values in a year: 1 for annual maxima.}
    \item{\code{tail}}{\code{"upper"} or \code{"lower"}: the end that a return period means.}
    \item{\code{at}}{Values whose probability and return period are wanted.}
    \item{\code{level}, \code{side}}{Of the intervals: 0.95, and \code{"both"}, \code{"lower"} or
      \code{"upper"}.}
    \item{\code{draws}}{Simulated samples: 9999, and 1999 in a ranking. With 0 there are standard
      errors, but no intervals and no test.}
    \item{\code{seed}}{Of the simulation: 0. R's own random numbers are neither used nor changed.}
    \item{\code{intervals}}{\code{"efficient"} or \code{"wasserstein"}: what the corrected values,
      intervals and test of a Wasserstein fit rest on.}
    \item{\code{robust}}{Standard errors that hold when the family is wrong.}
    \item{\code{shape_prior}}{The mean and sd of a normal prior on the one free shape.}
    \item{\code{threads}}{The most threads to use; by default, all cores. It changes no figure.}
  }
}
\section{Figures}{
  Each has an \code{estimate}, its \code{standard_error}, a \code{corrected} value, and the
  \code{lower} and \code{upper} end of an interval. Quote the corrected value where there is one: it
  is as likely to be too low as too high. What does not exist is \code{NA}, and an open end is
  infinite.
}
\section{Conditions}{
  Bad input is an error of class \code{wasserfit_error}. A reason to doubt a result is a warning of
  class \code{wasserfit_warning}, and of a class for its \code{code}, such as
  \code{wasserfit_outlier}. An interrupt ends any long job.
}
\examples{
tryCatch(wf_fit(c(1, 1, 1), "normal"), wasserfit_error = conditionMessage)

fit <- suppressWarnings(wf_fit(c(1:30, 500), "normal"), classes = "wasserfit_warning")
fit$warnings$code
}
