\name{wf_quantize}
\alias{wf_quantize}
\alias{wf_cost_gradient}
\title{Quantise values, or differentiate their cost}
\description{
  \code{wf_quantize} finds the nearest distribution on a few points, which is exact k-means in one
  dimension. \code{wf_cost_gradient} is the derivative of the squared distance by each value.
}
\usage{
wf_quantize(x, levels)
wf_cost_gradient(x, target = NULL, family = NULL, fixed = NULL)
}
\arguments{
  \item{x}{Numbers; for \code{wf_quantize}, anything that \code{\link{wf_distribution}} takes. Each
    column of a matrix has its own cost.}
  \item{levels}{The number of points.}
  \item{target}{The distribution or sample to which the distance is taken.}
  \item{family, fixed}{In its place: the best member of that family, with those parameters held.}
}
\value{
  A list with \code{levels}, \code{shares}, \code{edges} and \code{distance}, whose \code{predict}
  gives each value's level. The gradient has the shape of \code{x}.
}
\examples{
coder <- wf_quantize("normal", 4)
coder
predict(coder, c(-2, 0.1))
wf_cost_gradient(c(3, 1), target = c(0, 1))
}
