\name{wf_save}
\alias{wf_save}
\alias{wf_load}
\title{Exchange a fit with Python and the command line}
\description{
  Writes or reads the JSON of one fit or regression. It holds no data, so a loaded result gives its
  figures and its distribution, but no new intervals or pictures. \code{saveRDS} keeps the data too.
}
\usage{
wf_save(x, file)
wf_load(file)
}
\arguments{
  \item{x}{A fit or a regression.}
  \item{file}{A path or a connection.}
}
\value{The fit or regression.}
\examples{
file <- tempfile(fileext = ".json")
wf_save(wf_fit(precip, "normal"), file)
quantile(wf_load(file), 0.9)
}
