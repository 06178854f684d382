# The extremes of a dated series.

local_seconds <- function(time) {
  clock <- as.POSIXlt(time)
  shown <- as.double(as.Date(clock)) * 86400 + clock$hour * 3600 + clock$min * 60 + clock$sec
  universal <- as.double(as.POSIXct(time))
  run("times", list(time = universal, offsets = round(shown - universal)))
}

# A number such as 19310318 is read as text.
is_spelled <- function(time) {
  is.character(time) || is.factor(time) || (is.numeric(time) && any(abs(time) > 9999, na.rm = TRUE))
}

seconds_of <- function(time, format) {
  if (inherits(time, "Date")) {
    as.double(time) * 86400
  } else if (inherits(time, "POSIXt")) {
    local_seconds(time)
  } else if (is_spelled(time) || !is.null(format)) {
    text <- if (is.numeric(time)) ifelse(is.na(time), "", exact_text(time)) else as.character(time)
    run("times", list(time = text, format = c(optional(one_text, format, "time_format"), "")))
  } else if (is.numeric(time) && !is.object(time)) {
    run("times", list(time = as.double(time)))
  } else {
    refuse("`time` must be dates, times, years or text, not ", class(time)[1])
  }
}

# A twelfth of a year is not a month, so a monthly series gets the dates of its months.
times_of_ts <- function(x) {
  years <- as.double(stats::time(x))
  if (stats::frequency(x) == 1) {
    return(years)
  }
  if (12 %% stats::frequency(x) != 0) {
    refuse("this time series has no calendar; give its dates as `time`")
  }
  months <- round(12 * years)
  as.Date(ISOdate(months %/% 12, months %% 12 + 1, 1))
}

duration_text <- function(duration, name) {
  if (inherits(duration, "difftime")) {
    paste0(exact_text(one_number(as.double(duration, units = "secs"), name)), "s")
  } else if (is.numeric(duration) && !identical(duration, 0)) {
    refuse("`", name, "` needs its unit, as in \"3d\" or \"12h\"")
  } else {
    one_text(as.character(duration), name)
  }
}

time_of <- function(x, values, time, data) {
  columns <- c(columns_of(x, data), if (!is.null(time)) list(time))
  if (length(columns) > 1) {
    refuse("give one column of times, as in `flow ~ date, data = daily`")
  }
  if (length(columns) == 1) columns[[1]] else if (stats::is.ts(values)) times_of_ts(values)
}

wf_extremes <- function(x, time = NULL, data = NULL, block = NULL, year_start = 1, window = 1,
                        tail = "upper", min_coverage = 0.9, threshold = NULL, separation = NULL,
                        per_year = NULL, time_format = NULL) {
  check_columns("time")
  if (is_formula(x) && is.data.frame(time) && is.null(data)) {
    data <- time
    time <- NULL
  }
  response <- response_of(x, data, substitute(x))
  time <- time_of(x, response$values, time, data)
  if (!one_text(tail, "tail") %in% c("upper", "lower")) {
    refuse("`tail` must be \"upper\" or \"lower\"")
  }
  sample <- list(
    values = column_of(response$values, "x"), name = response$name,
    times = if (!is.null(time)) seconds_of(time, time_format),
    taking = list(
      block = optional(one_text, block, "block"),
      year_start = one_text(as.character(year_start), "year_start"),
      window = one_whole(window, "window"), tail = as.character(tail),
      min_coverage = one_number(min_coverage, "min_coverage"),
      threshold = optional(one_number, threshold, "threshold"),
      separation = optional(duration_text, separation, "separation"),
      per_year = optional(one_number, per_year, "per_year")
    )
  )
  taken <- run("extremes", list(sample = sample))
  extremes <- result_of(taken$account, "wf_extremes", list(sample = sample))
  taken$time <- time[match(taken$time, sample$times)]
  extremes$extremes <- data.frame(compact(taken[c("year", "time", "value", "coverage")]))
  extremes
}

# Whether these are all the rows of their series, but in another order.
is_reordered <- function(taken) {
  sample <- attr(taken, "request")$sample
  times <- sample[["times"]][!is.na(sample$values)]
  length(times) == nrow(taken$extremes) && is.unsorted(times, na.rm = TRUE)
}

as.data.frame.wf_extremes <- function(x, ...) x$extremes

print.wf_extremes <- function(x, ...) {
  say(paste0(
    subject_text(list(column = x$column, extremes = x)), ": ", counts_text(x),
    if (!is.na(x$years_observed)) paste0(", in ", figure_text(x$years_observed), " years")
  ))
  print(utils::head(x$extremes), row.names = FALSE)
  say(counted(x$n - 6, "more rows are in as.data.frame()."))
  print_remarks(x)
  invisible(x)
}
