# What is fitted: values, with whatever else is known of each.

row_fields <- c("values", "upper", "censored", "entry", "counts", "weights")
limit_fields <- c("censor_below", "censor_above", "also_below", "truncated")

numbers_of <- function(x, name) {
  # R picks a difftime's unit by its size, so two of them need not share one.
  if (inherits(x, "difftime")) {
    refuse("`", name, "` is a difftime; choose its unit, as in `as.numeric(x, units = \"days\")`")
  }
  if (!is.numeric(x) && !(is.logical(x) && all(is.na(x)))) {
    refuse(
      "`", name, "` must be numbers, not ", class(x)[1],
      if (is.character(x) || is.factor(x)) "; for cells such as <0.5, see ?wf_sample",
      if (inherits(x, c("Date", "POSIXt"))) "; take its year, or `as.numeric` of it"
    )
  }
  if (inherits(x, "Surv")) {
    refuse("`", name, "` must be exact values, not a Surv object")
  }
  if (is.table(x) && !name %in% c("counts", "weights")) {
    refuse(
      "`", name, "` is a table; give its names as the values and itself as `counts`, ",
      "or if its cells are the values, `as.vector` of it"
    )
  }
  as.double(x)
}

column_of <- function(x, name) {
  if (sum(dim(x) > 1) > 1 || (is.data.frame(x) && ncol(x) != 1)) {
    refuse("`", name, "` has several columns; choose one, or fit each with `wf_fit_many`")
  }
  numbers_of(if (is.data.frame(x)) x[[1]] else x, name)
}

flags_of <- function(flags, name) {
  if (!(is.logical(flags) || is.numeric(flags)) || !all(flags %in% c(0, 1, NA))) {
    refuse("`", name, "` must be TRUE or FALSE, or 1 or 0")
  }
  as.double(flags)
}

# An open side is NA. The codes of `status` are those of the survival package.
rows_of_surv <- function(x) {
  type <- attr(x, "type")
  x <- unclass(x)
  x[rowSums(is.na(x)) > 0, ] <- NA
  status <- x[, "status"]
  switch(type,
    right = list(values = x[, 1], censored = 1 - status),
    counting = list(values = x[, 2], censored = 1 - status, entry = x[, 1]),
    left = list(values = ifelse(status == 1, x[, 1], NA), upper = x[, 1] + 0 * status),
    interval = list(
      values = ifelse(status == 2, NA, x[, 1]),
      upper = ifelse(status == 0, NA, ifelse(status == 3, x[, 2], x[, 1]))
    ),
    refuse("a Surv object with several states cannot be fitted; choose one kind of event")
  )
}

rows_of <- function(x) {
  if (inherits(x, "wf_extremes")) {
    attr(x, "request")$sample
  } else if (inherits(x, "wf_sample")) {
    unclass(x)
  } else if (inherits(x, "Surv")) {
    lapply(rows_of_surv(x), as.double)
  } else {
    list(values = column_of(x, "x"))
  }
}

pairs_of <- function(pairs, name) {
  pairs <- if (is.list(pairs) && !is.data.frame(pairs)) pairs else list(pairs)
  if (!all(vapply(pairs, function(pair) is.vector(pair, "numeric") && length(pair) == 2, NA))) {
    refuse("`", name, "` must be two numbers", if (name == "also_below") ", or a list of such")
  }
  as.double(unlist(pairs))
}

with_rows <- function(rows, more) {
  for (name in intersect(names(more), names(rows))) {
    refuse("the data already say what `", name, "` would")
  }
  for (name in intersect(names(more), row_fields)) {
    if (!is.null(rows[["taking"]])) {
      refuse("extremes of a series take no `", name, "`")
    }
    if (length(more[[name]]) != length(rows$values)) {
      refuse(sprintf(
        "`%s` has %d values for %d rows", name, length(more[[name]]), length(rows$values)
      ))
    }
  }
  rows <- c(rows, more)
  if (anyNA(rows[["censored"]])) {
    rows$values[is.na(rows$censored)] <- NA
    rows$censored[is.na(rows$censored)] <- 0
  }
  structure(rows, class = "wf_sample")
}

wf_sample <- function(x = NULL, ..., censored = NULL, failed = NULL, lower = NULL, upper = NULL,
                      entry = NULL, counts = NULL, weights = NULL, censor_below = NULL,
                      censor_above = NULL, also_below = NULL, truncated = NULL) {
  # `Surv(hours, flags)` and SciPy read a bare column of flags in opposite ways.
  if (...length() > 0) {
    refuse("after `x`, name each argument, as one of ", toString(names(formals())[-(1:2)]))
  }
  check_columns("lower", "upper", row_options)
  if (is.null(x) == is.null(lower) || is.null(lower) != is.null(upper)) {
    refuse("give the values as `x`, or their bounds as `lower` and `upper`")
  }
  if (!is.null(censored) && !is.null(failed)) {
    refuse("give `censored` or `failed`, not both")
  }
  more <- list(
    censored = optional(flags_of, censored, "censored"),
    upper = optional(column_of, upper, "upper"),
    entry = optional(column_of, entry, "entry"),
    counts = optional(column_of, counts, "counts"),
    weights = optional(column_of, weights, "weights"),
    censor_below = optional(one_number, censor_below, "censor_below"),
    censor_above = optional(one_number, censor_above, "censor_above"),
    also_below = optional(pairs_of, also_below, "also_below"),
    truncated = optional(pairs_of, unlist(truncated), "truncated")
  )
  if (!is.null(failed)) {
    more$censored <- 1 - flags_of(failed, "failed")
  }
  rows <- if (is.null(x)) list(values = column_of(lower, "lower")) else rows_of(x)
  with_rows(rows, Filter(Negate(is.null), more))
}

print.wf_sample <- function(x, ...) {
  known <- intersect(names(x), c(row_fields[-1], limit_fields))
  cat("A sample of", length(x$values), "rows", if (length(known) > 0) c("with", toString(known)))
  cat("\n")
  invisible(x)
}

sample_options <- setdiff(names(formals(wf_sample)), c("x", "...", "lower", "upper"))
row_options <- setdiff(sample_options, limit_fields)

# `x` with those of the `options` that describe its rows.
sample_of <- function(x, options = list(), name = NULL) {
  if (is.null(x)) {
    refuse("`x` is NULL; is the column's name right?")
  }
  sample <- do.call(wf_sample, c(list(x), options[names(options) %in% sample_options]))
  check_sampling(sample, options)
  if (is.null(sample[["name"]])) {
    sample$name <- name
  }
  sample
}

check_sampling <- function(sample, options) {
  if (!is.null(sample[["taking"]]) && any(c("tail", "per_year") %in% names(options))) {
    refuse("extremes bring their own `tail` and `per_year`; give those to `wf_extremes`")
  }
}

rows_at <- function(sample, places) {
  fields <- intersect(names(sample), row_fields)
  sample[fields] <- lapply(unclass(sample)[fields], `[`, places)
  sample
}
