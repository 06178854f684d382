\name{wf_map}
\alias{wf_map}
\title{Map values from one distribution to another}
\description{The optimal transport map, which is the quantile mapping of bias correction.}
\usage{wf_map(x, to, from = NULL, by = NULL, ...)}
\arguments{
  \item{x}{Numbers. \code{NA} stays \code{NA}.}
  \item{to, from}{Anything that \code{\link{wf_distribution}} takes; \code{from} is \code{x} unless
    given. With \code{by}, either may be a list with an element for each label, as from
    \code{split}. Anything else serves all groups.}
  \item{by}{A label for each value, such as its month. Each group has its own map.}
  \item{...}{\code{split_ties} spreads equal values over their share of the target, in an order
    that \code{seed} chooses. \code{extrapolate} carries an end's shift beyond the range of
    \code{from}. \code{delta = "difference"} or \code{"ratio"} keeps the change from \code{from} to
    \code{x} at every quantile. \code{threads} is as \link[=wf_options]{elsewhere}.}
}
\value{Numbers in the shape of \code{x}.}
\examples{
model <- wf_draw("gamma2(a=2, scale=3)", 500, seed = 1)
observed <- wf_draw("gamma2(a=1, scale=5)", 500, seed = 2)
summary(wf_map(1.2 * model, to = observed, from = model, delta = "ratio"))
}
