# A fit whose loc and scale follow covariates.

# The library's name for a term, and the column that it reads.
term_of <- function(expression) {
  forms <- c(log = "log", arrhenius = "arrhenius", labels = "labels", factor = "labels")
  form <- if (is.call(expression) && length(expression) == 2) forms[deparse1(expression[[1]])]
  column <- if (is.null(form) || is.na(form)) expression else expression[[2]]
  if (!is.name(column)) {
    refuse(
      "a term is a column, or log(), arrhenius() or factor() of one; make `",
      deparse1(expression), "` a column of its own"
    )
  }
  name <- as.character(column)
  list(text = if (is.null(form)) name else sprintf("%s(%s)", form, name), column = column)
}

covariate_of <- function(values, name) {
  labels <- is.character(values) || is.factor(values) || is.logical(values)
  if (labels) as.character(values) else column_of(values, name)
}

# The terms of each formula, all their `covariates`, and the `levels` of factors.
design_of <- function(formulas, data) {
  design <- list(covariates = list(), levels = list())
  for (part in names(formulas)) {
    formula <- formulas[[part]]
    if (!is_formula(formula) || (part != "terms" && length(formula) != 2)) {
      refuse("`", part, "` must be a formula such as `~ year`")
    }
    for (term in lapply(terms_of(formula), term_of)) {
      name <- as.character(term$column)
      design[[part]] <- c(design[[part]], term$text)
      values <- evaluate_in(term$column, data, formula)
      design$covariates[[name]] <- covariate_of(values, name)
      design$levels[[name]] <- levels(values)
    }
  }
  design
}

# The covariates of extremes, joined on the year, since those are sorted and leave blocks out.
at_years <- function(data, taken, formulas) {
  years <- taken$extremes$year
  right_sides <- lapply(Filter(is_formula, formulas), function(formula) formula[[length(formula)]])
  named <- setdiff(unlist(lapply(right_sides, all.vars)), "year")
  for (name in if (is_reordered(taken)) setdiff(named, names(data))) {
    refuse("extremes are in order of time, and `", name, "` may not be; give it in `data`")
  }
  used <- intersect(named, names(data))
  if (length(used) == 0) {
    return(list(year = years))
  }
  if (is.null(data[["year"]])) {
    refuse("`data` is joined to extremes on the year; give it a column `year`")
  }
  held <- numbers_of(data[["year"]], "year")
  # Years cannot tell monthly extremes apart, but they may agree row for row.
  if (identical(as.double(held), as.double(years)) && !is_reordered(taken)) {
    return(as.list(data)[c("year", used)])
  }
  for (year in years[!years %in% held | years %in% held[duplicated(held)]]) {
    refuse("`data` has ", sum(held %in% year), " rows for ", year, "; give it one for each year")
  }
  c(list(year = years), lapply(as.list(data)[used], `[`, match(years, held)))
}

# A list for each row. Columns that are no covariates are left out, as `predict` does for `lm`.
given_rows <- function(given, covariates) {
  if (!is.vector(given) && !is.data.frame(given) || !is_named(given)) {
    refuse("`given` must be a data frame or a named list, as in `list(year = 2050)`")
  }
  for (name in setdiff(covariates, names(given))) {
    refuse("`given` needs a value of `", name, "`")
  }
  given <- as.list(given)[covariates]
  if (anyNA(given, recursive = TRUE) || !all(lengths(given) %in% c(1, max(lengths(given), 1)))) {
    refuse("`given` needs one value of each covariate, or equally many, and no NA")
  }
  table <- data.frame(Map(covariate_of, given, covariates), check.names = FALSE)
  lapply(seq_len(nrow(table)), function(i) as.list(table[i, , drop = FALSE]))
}

regression_options <- function() {
  figures <- c("quantiles", "return_periods", "at", "tail", "per_year")
  defaults_of("inference")[c(figures, "level", "side", "draws")]
}

wf_regress <- function(x, family, data = NULL, loc = NULL, scale = NULL, given = NULL, ...) {
  defaults <- c(defaults_of("fit")[c("fixed", "log")], regression_options())
  dots <- dots_with(data, x)
  options <- checked_options(dots, defaults, sample_options)
  response <- response_of(x, if (is_formula(x)) data, substitute(x))
  formulas <- compact(list(terms = if (is_formula(x)) x, loc = loc, scale = scale))
  if (inherits(response$values, "wf_extremes")) {
    taken <- response$values
    if (!is.na(taken$threshold)) {
      refuse("`wf_regress` takes the extremes of blocks, but not peaks over a threshold")
    }
    data <- at_years(data, taken, formulas)
  }
  design <- design_of(formulas, data)
  request <- c(design, list(
    sample = sample_of(response$values, dots, response$name),
    family = one_family(family), options = options,
    given = if (!is.null(given)) given_rows(given, names(design$covariates))
  ))
  regression <- regression_of(run("regress", request), request)
  regression$call <- match.call()
  regression$formula <- if (is_formula(x)) x
  signal_warnings(regression$warnings)
  regression
}

regression_of <- function(record, request = NULL) {
  nested <- c("terms", "predictions")
  plain <- record[!names(record) %in% nested]
  regression <- result_of(plain, c("wf_regression", "wf_model"), request)
  for (name in nested) {
    regression[[name]] <- lapply(record[[name]], lapply, tidy)
  }
  if (!is.null(regression[["covariance"]])) {
    dimnames(regression$covariance) <- rep(list(rownames(regression$coefficients)), 2)
  }
  regression
}

covariate_names <- function(regression) unique(vapply(regression$terms, `[[`, "", "covariate"))

regress_again <- function(regression, ..., given = NULL) {
  request <- request_for(regression, ..., defaults = regression_options())
  if (!is.null(given)) {
    request$given <- given_rows(given, covariate_names(regression))
  }
  regression_of(run("regress", request))
}

as.data.frame.wf_regression <- function(x, ...) {
  rbind(
    figure_rows(rownames(x$coefficients), x$coefficients),
    figure_rows(sprintf("ratio:%s", rownames(x$ratios)), x$ratios)
  )
}

print_regression <- function(x, advice = NULL) {
  say(paste0(
    x$family, " regression of ", if (x$log) "the logarithms of ", subject_text(x), ": ",
    counts_text(x)
  ))
  print_figures(as.data.frame(x), x)
  if (!is.null(x$tests)) {
    cat("\nLikelihood-ratio tests\n")
    print_table(list(
      statistic = figure_text(x$tests$statistic), df = exact_text(x$tests$degrees_of_freedom),
      "p-value" = p_value_text(x$tests$p_value)
    ), x$tests$term)
  }
  for (prediction in x$predictions) {
    cat("\nGiven", toString(paste(names(prediction$given), "=", prediction$given)))
    print_figures(requested_rows(prediction, x), x)
  }
  cat("\n")
  say(likelihood_text(x), advice)
  print_remarks(x)
}

print.wf_regression <- function(x, ...) {
  print_regression(x)
  invisible(x)
}

summary.wf_regression <- function(object, ...) {
  figures <- as.data.frame(object)
  structure(list(regression = object, figures = figures), class = "summary.wf_regression")
}

print.summary.wf_regression <- function(x, ...) {
  print_regression(x$regression, x$regression$advice)
  invisible(x)
}

predict.wf_regression <- function(object, newdata = NULL, ..., given = newdata) {
  if (!is.null(given) || ...length() > 0) {
    notes <- object$notes
    object <- regress_again(object, ..., given = given)
    for (note in setdiff(object$notes, notes)) {
      message("Note: ", note)
    }
  }
  if (length(object$predictions) == 0) {
    refuse("give the covariates' values, as in `newdata = data.frame(year = 2050)`")
  }
  do.call(rbind, lapply(object$predictions, function(prediction) {
    data.frame(c(prediction$given, requested_rows(prediction, object)), check.names = FALSE)
  }))
}

quantile.wf_regression <- function(x, probs = c(0.25, 0.5, 0.75), given = x[["given"]], ...) {
  stats::quantile(wf_distribution(x, given = given), probs, ...)
}
