# Distributions: a family's member, a fit's, or a sample's own.

wf_families <- function() {
  frame_of(lapply(run("families"), function(family) {
    family$parameters <- toString(vapply(family$parameters, `[[`, "", "name"))
    family[c("name", "parameters", "description")]
  }))
}

member_of <- function(model, params) {
  if (!is_named(params)) {
    refuse("each parameter needs its name, as in `loc = 10`")
  }
  values <- as.double(Map(one_number, params, names(params)))
  spelled <- function(text) {
    if (length(params) == 0) model else sprintf("%s(%s)", model, toString(text))
  }
  list(
    expression = spelled(sprintf("%s=%.17g", names(params), values)),
    name = spelled(sprintf("%s=%s", names(params), exact_text(values)))
  )
}

# The library builds it anew for each use, so it is only a description.
side_of <- function(x, name, params = list(), corrected = FALSE, given = NULL) {
  if (inherits(x, "wf_distribution")) {
    x
  } else if (is.character(x) && length(x) == 1) {
    member_of(one_text(x, name), params)
  } else if (inherits(x, "wf_fit")) {
    list(json = attr(x, "json"), corrected = corrected, name = paste("the fitted", x$family))
  } else if (inherits(x, "wf_regression")) {
    rows <- given_rows(if (is.null(given)) list() else given, covariate_names(x))
    if (length(rows) > 1) {
      refuse("`given` must have one value of each covariate")
    }
    list(json = attr(x, "json"), given = unlist(rows, FALSE), name = paste("the fitted", x$family))
  } else {
    described <- is.null(x) || inherits(x, c("Surv", "wf_sample", "wf_extremes"))
    sample_of(if (described) x else column_of(x, name), name = name)
  }
}

wf_distribution <- function(x, ..., corrected = FALSE, given = NULL) {
  if (...length() > 0 && !is.character(x)) {
    refuse("parameters go with the name of a family")
  }
  if (one_flag(corrected, "corrected") && !inherits(x, "wf_fit")) {
    refuse("only a fit has a corrected distribution")
  }
  if (!is.null(given) && !inherits(x, "wf_regression")) {
    refuse("only a regression takes `given`")
  }
  side <- side_of(x, c(name_of(substitute(x)), "x")[1], list(...), corrected, given)
  distribution <- structure(unclass(side), class = "wf_distribution")
  evaluate(distribution, "cdf", numeric()) # Whatever is wrong shows now.
  distribution
}

evaluate <- function(x, what, at) {
  request <- list(distribution = side_of(x, "x"), what = what, at = numbers_of(at, "at"))
  shaped_like(at, run("evaluate", request))
}

shaped_like <- function(original, values) {
  kept <- c("names", "dim", "dimnames", if (stats::is.ts(original)) c("tsp", "class"))
  attributes(values) <- attributes(original)[intersect(kept, names(attributes(original)))]
  values
}

print.wf_distribution <- function(x, ...) {
  say(paste0("The ", if (isTRUE(x[["corrected"]])) "corrected ", "distribution of ", x$name))
  print(stats::quantile(x, c(0.01, 0.25, 0.5, 0.75, 0.99)))
  invisible(x)
}

quantile.wf_distribution <- function(x, probs = c(0.25, 0.5, 0.75), names = TRUE, ...) {
  if (...length() > 0) {
    refuse("`quantile` takes only `probs`; `predict` gives intervals and return levels")
  }
  stats::setNames(evaluate(x, "quantile", unname(probs)), if (names) percent_text(probs))
}

wf_cdf <- function(x, at, tail = c("lower", "upper")) {
  evaluate(x, if (match.arg(tail) == "lower") "cdf" else "upper_cdf", at)
}

wf_density <- function(x, at) evaluate(x, "density", at)

wf_draw <- function(x, n, seed = sample.int(.Machine$integer.max, 1)) {
  run("evaluate", list(
    distribution = side_of(x, "x"), what = "draw", n = one_whole(n, "n", most = 2^31),
    seed = one_whole(seed, "seed")
  ))
}
