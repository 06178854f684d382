\name{wf_extremes}
\alias{wf_extremes}
\alias{plot.wf_extremes}
\title{Extremes of a dated series}
\description{
  Takes the extreme of each year or month, or the peaks over a threshold. A fit of them knows their
  tail and rate, so its return periods are in years, and it warns of a trend or of dependence.
}
\usage{
wf_extremes(x, time = NULL, data = NULL, block = NULL, year_start = 1, window = 1,
            tail = "upper", min_coverage = 0.9, threshold = NULL, separation = NULL,
            per_year = NULL, time_format = NULL)

\method{plot}{wf_extremes}(x, which = "values", return_period = 100, ...)
}
\arguments{
  \item{x}{Numbers in any order, with \code{NA} for a gap; a yearly, quarterly or monthly \code{ts};
    or a formula such as \code{flow ~ date}.}
  \item{time}{\code{Date}, \code{POSIXct}, years as numbers, or text. A \code{POSIXct} counts in its
    own time zone; a series that is finer than daily, in that zone's standard time.}
  \item{data}{A data frame for the formula.}
  \item{block}{\code{"year"} or \code{"month"}. With neither this nor \code{threshold}, every value
    is taken.}
  \item{year_start}{The month in which a year starts, such as 10 or \code{"oct"}. A year is named
    after the calendar year in which it ends.}
  \item{window}{First take the trailing mean of so many values.}
  \item{tail}{\code{"lower"} takes minima.}
  \item{min_coverage}{A block that is less complete is left out.}
  \item{threshold}{Take the peaks over it.}
  \item{separation}{Exceedances no further apart are one event: a \code{difftime}, or text such as
    \code{"3d"}.}
  \item{per_year}{The values in a year, in place of \code{time}.}
  \item{time_format}{For text, as in \code{"\%d/\%m/\%Y"}.}
  \item{which, return_period}{For peaks, \code{"thresholds"} draws a GPD's shape and that return
    level over some 20 thresholds. Where the GPD holds, both stay steady.}
  \item{...}{Graphical parameters.}
}
\value{
  A list whose \code{extremes} and \code{left_out} are data frames. \code{\link{wf_fit}} and
  \code{\link{wf_rank}} take it as it is, and so does \code{\link{wf_regress}} for blocks.
}
\examples{
date <- seq(as.Date("1980-01-01"), as.Date("2019-12-31"), by = "day")
rain <- wf_draw("gamma2(a=0.4, scale=8)", length(date), seed = 1)

maxima <- wf_extremes(rain, date, block = "year")
maxima
wf_fit(maxima, "gev", return_periods = 100)
wf_fit(wf_extremes(rain, date, threshold = 30), "gpd", return_periods = 100)
}
