\name{wf_sample}
\alias{wf_sample}
\title{Censored, binned, weighted and truncated data}
\description{
  Joins values with whatever else is known of them. A \code{Surv} object of type right, left,
  interval or counting serves as it is.
}
\usage{
wf_sample(x = NULL, ..., censored = NULL, failed = NULL, lower = NULL, upper = NULL,
          entry = NULL, counts = NULL, weights = NULL, censor_below = NULL,
          censor_above = NULL, also_below = NULL, truncated = NULL)
}
\arguments{
  \item{x}{Numbers, or a \code{Surv} object.}
  \item{...}{Must be empty: the other arguments need their names.}
  \item{censored, failed}{One of them: true where a unit is still running, or true where it failed.
    A row with \code{NA} is missing.}
  \item{lower, upper}{In place of \code{x}: each value lies between them. \code{NA} is an open side,
    so the non-detect \samp{<0.5} has \code{NA} and 0.5. An exact value has equal bounds.}
  \item{entry}{The value that each row had to reach to be seen, such as a unit's age when records
    began.}
  \item{counts}{How often each row occurs.}
  \item{weights}{Relative weights. They give standard errors, but no simulation.}
  \item{censor_below, censor_above}{Of a value past this, only that much is known.}
  \item{also_below}{\code{c(x, n)}: n more values, known only to lie under x, such as the quiet years
    of a historical period. It may be a list of such pairs.}
  \item{truncated}{\code{c(low, high)}: values outside could not have been seen.}
}
\value{An object to fit. It may stand on the left of a formula.}
\examples{
life <- wf_draw("weibull2(c=1.5, scale=1000)", 60, seed = 1)
test <- data.frame(hours = pmin(life, 800), broke = life < 800)
wf_fit(wf_sample(hours, failed = broke) ~ 1, "weibull2", test, quantiles = 0.1)

bins <- wf_sample(lower = c(NA, 2, 4, 8), upper = c(2, 4, 8, NA), counts = c(9, 21, 15, 5))
coef(wf_fit(bins, "lognormal2", method = "mle"))
}
