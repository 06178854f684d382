\name{wf_rank}
\alias{wf_rank}
\title{Fit every family}
\description{
  Fits and tests each family, recommends one, and gives figures across those that suit the data.
}
\usage{wf_rank(x, families = NULL, data = NULL, ...)}
\arguments{
  \item{x, data, ...}{As for \code{\link{wf_fit}}.}
  \item{families}{Names. By default all, with the named forms if the data are positive.}
}
\value{
  A list with \code{recommended}, \code{reason}, \code{across_families}, the \code{fits} by name, and
  the \code{errors} of the families that could not be fitted.

  \code{predict} and \code{quantile} give figures across families, and take the options of
  inference. \code{coef} lists the parameters of each family.
  \code{as.data.frame} has a row for each family. \code{plot} draws the recommended fit, or else the
  closest, and the warnings are that fit's too.
}
\examples{
potomac <- read.csv(system.file("extdata", "potomac.csv", package = "wasserfit"))
ranking <- wf_rank(potomac$peak_cfs, c("gev", "glo", "lp3", "gumbel"),
                   return_periods = 100, per_year = 1)
ranking
predict(ranking)
coef(ranking$fits$gev)
}
