# Many series, each fitted on its own.

# Each gives the `keys` of the series, and the `request` that holds their values.
series_of_groups <- function(sample, keys) {
  groups <- groups_of(keys, length(sample$values))
  plain <- all(names(sample) %in% c("values", "counts", "weights"))
  list(keys = groups$keys, request = if (plain) {
    list(sample = sample, labels = groups$labels, count = nrow(groups$keys))
  } else {
    places <- split(seq_along(groups$labels), as.integer(groups$labels))
    list(samples = lapply(places, rows_at, sample = sample))
  })
}

series_of_list <- function(x, options) {
  if (any(names(options) %in% row_options)) {
    refuse("in a list, each series brings its own flags, counts or weights, as a `wf_sample`")
  }
  labels <- if (is.null(names(x))) seq_along(x) else names(x)
  samples <- Map(function(series, label) {
    tryCatch(sample_of(series, options), wasserfit_error = function(error) {
      refuse("series ", label, ": ", conditionMessage(error))
    })
  }, x, labels)
  keys <- data.frame(series = labels)
  if (!all(lengths(samples) == 1)) {
    return(list(keys = keys, request = list(samples = samples)))
  }
  values <- lapply(samples, `[[`, "values")
  list(keys = keys, request = list(
    sample = list(values = unlist(values, use.names = FALSE)),
    labels = as.double(rep(seq_along(x), lengths(values))), count = length(x)
  ))
}

series_of_array <- function(x, axis, options) {
  if (!one_whole(axis, "axis") %in% seq_along(dim(x))) {
    refuse("`axis` must be from 1 to ", length(dim(x)))
  }
  in_series <- function(array, name) {
    if (!identical(dim(array), dim(x))) {
      refuse("`", name, "` must have the dimensions of `x`")
    }
    as.vector(if (axis == 1) array else aperm(array, c(axis, seq_along(dim(x))[-axis])))
  }
  by_row <- intersect(names(compact(options)), row_options)
  options[by_row] <- Map(in_series, options[by_row], by_row)
  sample <- sample_of(in_series(x, "x"), options)
  labels <- lapply(seq_along(dim(x)), function(k) {
    if (is.null(dimnames(x)[[k]])) seq_len(dim(x)[k]) else dimnames(x)[[k]]
  })
  names(labels) <- if (is.matrix(x)) c("series", "series") else paste0("dim", seq_along(labels))
  own <- which(nzchar(names(dimnames(x))))
  names(labels)[own] <- names(dimnames(x))[own]
  keys <- expand.grid(labels[-axis], KEEP.OUT.ATTRS = FALSE, stringsAsFactors = FALSE)
  list(keys = keys, request = if (length(sample) == 1) {
    list(sample = sample, count = nrow(keys))
  } else {
    series_of_groups(sample, list(series = rep(seq_len(nrow(keys)), each = dim(x)[axis])))$request
  })
}

series_of <- function(x, data, groups, axis, options) {
  values <- response_of(x, data, NULL)$values
  keys <- c(columns_of(x, data), if (is.list(groups)) groups else compact(list(group = groups)))
  if (inherits(values, "wf_extremes") || !is_named(keys)) {
    refuse("give named `groups`, or a list with the extremes of each series")
  }
  if (length(keys) > 0) {
    series_of_groups(sample_of(values, options), keys)
  } else if (is.list(values) && !inherits(values, "wf_sample")) {
    series_of_list(values, options)
  } else if (length(dim(values)) > 1 && !inherits(values, "Surv")) {
    series_of_array(values, axis, options)
  } else {
    refuse("give a matrix, an array, a list of series, `groups`, or a formula like `peak ~ site`")
  }
}

batch_columns <- function(batch, options) {
  titles <- c(batch$parameters, "mean", "sd", figure_names(options))
  suffixes <- c("", paste0("_", parts[-1]))
  figures <- Map(function(title, figure) {
    stats::setNames(figure, paste0(title, suffixes[seq_along(figure)]))
  }, titles, batch$figures)
  error <- replace(in_r_words(batch$errors), 1, NA)[batch$error_index + 1]
  compact(c(batch$counts, do.call(c, unname(figures)), batch$quality, list(error = error)))
}

# One warning for each code, and one for all the failures.
warn_of_batch <- function(table) {
  kinds <- table(table$warnings)
  codes <- strsplit(names(kinds), " ")
  counts <- c(
    tapply(rep(c(kinds), lengths(codes)), as.character(unlist(codes)), sum),
    not_fitted = sum(!is.na(table$error))
  )
  counts <- counts[counts > 0]
  column <- ifelse(names(counts) == "not_fitted", "error", "warnings")
  signal_warnings(data.frame(
    code = names(counts),
    message = sprintf("%d of %d series; see the column `%s`", counts, nrow(table), column)
  ))
}

wf_fit_many <- function(x, family, data = NULL, ..., groups = NULL, axis = 1) {
  check_columns("groups")
  dots <- dots_with(data, x)
  options <- checked_options(dots, defaults_of("fit", "inference"), sample_options)
  if (is.null(options[["draws"]])) {
    for (name in setdiff(names(options), c(names(defaults_of("fit")), plain_options))) {
      refuse("`", name, "` needs `draws`: 0 gives standard errors, and 9999 intervals too")
    }
  }
  series <- series_of(x, data, groups, axis, dots)
  if (nrow(series$keys) == 0) {
    refuse("there is no series to fit")
  }
  batch <- run("fit_many", series$request, list(family = one_family(family), options = options))
  columns <- batch_columns(batch, options)
  # A key named like a figure must not hide it.
  names(series$keys) <- utils::tail(make.unique(c(names(columns), names(series$keys))),
                                    ncol(series$keys))
  table <- data.frame(series$keys, columns, check.names = FALSE)
  warn_of_batch(table)
  table
}

plain_options <- c("quantiles", "return_periods", "tail", "per_year", "threads")
