# Turns the library's trees into vectors, matrices and data frames.

is_absent <- function(field) is.null(field) || identical(field, NA)

# A row for each record. A nested field is named as in `observed_lower`.
frame_of <- function(records) {
  flat <- function(record) {
    for (name in names(Filter(is.list, record))) {
      record[paste(name, names(record[[name]]), sep = "_")] <- record[[name]]
      record[[name]] <- NULL
    }
    record
  }
  rows <- lapply(unname(records), flat)
  column <- function(name) {
    cells <- unlist(lapply(rows, function(row) if (is.null(row[[name]])) NA else row[[name]]))
    if (all(is.na(cells))) as.double(cells) else cells
  }
  titles <- setdiff(unlist(lapply(rows, names)), "observed")
  columns <- sapply(titles, column, simplify = FALSE)
  data.frame(columns, row.names = names(records), check.names = FALSE)
}

tidy <- function(field) {
  if (!is.list(field)) {
    return(field)
  }
  if (length(field) == 0) {
    return(NULL)
  }
  all_are <- function(test) all(vapply(field, test, NA))
  if (!is.null(names(field))) {
    estimates <- all_are(function(item) is.list(item) && "estimate" %in% names(item))
    if (estimates) frame_of(field) else lapply(field, tidy)
  } else if (all_are(is.atomic)) {
    unlist(field)
  } else if (is.null(names(field[[1]]))) {
    do.call(rbind, lapply(field, unlist))
  } else {
    frame_of(field)
  }
}

# The record as a list of that class. `request` would make it again, with other figures if asked.
result_of <- function(record, class, request = NULL) {
  hidden <- c("json", "corrected_distribution")
  structure(
    lapply(record[!names(record) %in% hidden], tidy),
    class = class, json = record[["json"]], request = request
  )
}

# The request of a result, with other options of inference.
request_for <- function(result, ..., defaults = defaults_of("inference")) {
  request <- attr(result, "request")
  if (is.null(request)) {
    refuse("a result from `wf_load` holds no data; fit the data again, or use `wf_distribution`")
  }
  options <- checked_options(list(...), defaults)
  check_sampling(request[["sample"]], options)
  figures <- c("quantiles", "return_periods", "at")
  if (any(figures %in% names(options))) {
    request$options[figures] <- NULL
  }
  request$options[names(options)] <- options
  request
}

parts <- c("estimate", "standard_error", "corrected", "lower", "upper")

exact_text <- function(numbers) vapply(numbers, format, "", digits = 15, scientific = 10)

# Estimates under their names, in the columns that every table of figures has.
figure_rows <- function(quantity, estimates, prefix = "") {
  if (length(quantity) > 0) {
    figures <- lapply(estimates[paste0(prefix, parts)], as.double)
    data.frame(quantity, stats::setNames(figures, parts))
  }
}

# The quantiles and probabilities that `holder` has. `result` says what a return period counts.
requested_rows <- function(holder, result = holder) {
  in_years <- !is_absent(result[["per_year"]])
  quantiles <- holder[["quantiles"]]
  label <- function(i) {
    period <- quantiles[["return_period"]][i]
    if (is.null(period) || is.na(period)) {
      return(paste("quantile", exact_text(quantiles$probability[i])))
    }
    run("period_label", list(period = period, in_years = in_years, options = result["tail"]))
  }
  at <- holder[["probabilities"]]
  values <- exact_text(at[["value"]])
  unit <- if (in_years) "years" else "values"
  rbind(
    figure_rows(vapply(seq_len(NROW(quantiles)), label, ""), quantiles),
    figure_rows(sprintf("P(at most %s)", values), at),
    figure_rows(sprintf("P(above %s)", values), at, "exceedance_"),
    figure_rows(
      sprintf("%s return period of %s, %s", result$tail, values, unit), at, "return_period_"
    )
  )
}

required_rows <- function(rows) {
  if (is.null(rows)) {
    refuse("name the figures to give, by `quantiles`, `return_periods` or `at`")
  }
  rows
}

# Names for columns, as in the command line's CSV, in the order of `requested_rows`.
figure_names <- function(options, whole_probabilities = FALSE) {
  kinds <- c("probability", if (whole_probabilities) c("exceedance", "return_period_of"))
  named <- function(kind, name) sprintf("%s_%s", kind, exact_text(options[[name]]))
  c(
    named("quantile", "quantiles"), named("return_level", "return_periods"),
    unlist(lapply(kinds, named, "at"))
  )
}
