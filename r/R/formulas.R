# Formulas: `values ~ 1`, `values ~ group`, `values ~ date` and `values ~ covariates`.

is_formula <- function(x) inherits(x, "formula")

# As in `Surv(hours, failed)`.
is_flagged_column <- function(expression) {
  is.call(expression) && length(expression) == 3 && !any(nzchar(names(expression)[2])) &&
    grepl("(^|::)(Surv|wf_sample)$", deparse1(expression[[1]]))
}

# What an expression is called in titles; nothing if it is data spelled out.
name_of <- function(expression) {
  if (is_flagged_column(expression)) {
    expression <- expression[[2]]
  }
  if (is.language(expression) && nchar(text <- deparse1(expression)) <= 60) text
}

evaluate_in <- function(expression, data, formula) {
  if (!is.null(data) && !is.list(data)) {
    refuse("`data` must be a data frame")
  }
  for (name in if (is.name(expression)) setdiff(all.vars(expression), names(data))) {
    if (is.function(get0(name, environment(formula), ifnotfound = identity))) {
      refuse("there is no column `", name, "`", if (!is.null(data)) "; choose from ",
             toString(names(data)))
    }
  }
  eval(expression, data, environment(formula))
}

# `table$typo` is NULL, which would pass for an argument that was left out.
check_column <- function(value, written, name) {
  if (is.null(value) && is.call(written) && deparse1(written[[1]]) %in% c("$", "[[")) {
    refuse("`", name, "` is NULL; is the name in `", deparse1(written), "` right?")
  }
  value
}

# The same for these arguments of the caller.
check_columns <- function(...) {
  caller <- parent.frame()
  for (name in c(...)) {
    check_column(get(name, caller), eval(call("substitute", as.name(name)), caller), name)
  }
}

# The caller's `...`. What describes each row is looked for in `data` first, like lm's `weights`.
dots_with <- function(data, x) {
  caller <- parent.frame()
  written <- eval(quote(as.list(substitute(list(...)))[-1]), caller)
  outside <- if (is_formula(x)) environment(x) else parent.frame(2)
  value_of <- function(i) {
    of_rows <- any(names(written)[i] %in% row_options)
    value <- if (of_rows && any(all.vars(written[[i]]) %in% names(data))) {
      eval(written[[i]], data, outside)
    } else {
      eval(call("...elt", i), caller)
    }
    if (of_rows) check_column(value, written[[i]], names(written)[i]) else value
  }
  stats::setNames(lapply(seq_along(written), value_of), names(written))
}

# The expressions that `+` joins on the right of a formula.
terms_of <- function(formula) {
  split <- function(side) {
    if (is.call(side) && identical(side[[1]], quote(`+`))) {
      do.call(c, lapply(as.list(side)[-1], split))
    } else if (identical(side, 1)) {
      list()
    } else if (identical(side, quote(.))) {
      refuse("name each term in place of `.`")
    } else if (is.call(side) && deparse1(side[[1]]) %in% c("*", ":", "-", "/", "^", "|")) {
      refuse("terms are joined by + alone; make `", deparse1(side), "` a column of its own")
    } else {
      list(side)
    }
  }
  split(formula[[length(formula)]])
}

# The values that `x` stands for, and their name. `written` is the caller's expression for it.
response_of <- function(x, data, written) {
  if (!is_formula(x)) {
    if (!is.null(data)) {
      refuse("`data` needs a formula, such as `peak ~ 1`")
    }
    return(list(values = x, name = name_of(written)))
  }
  if (length(x) != 3) {
    refuse("the formula needs the values on its left, as in `peak ~ 1`")
  }
  list(values = evaluate_in(x[[2]], data, x), name = name_of(x[[2]]))
}

# The columns on the right of `x`, by name.
columns_of <- function(x, data) {
  terms <- if (is_formula(x)) terms_of(x)
  stats::setNames(lapply(terms, evaluate_in, data, x), vapply(terms, deparse1, ""))
}

single_sample <- function(x, data, written, options) {
  response <- response_of(x, data, written)
  if (is_formula(x) && length(terms_of(x)) > 0) {
    refuse("here a formula ends in `~ 1`; `wf_regress` takes covariates, and `wf_fit_many` groups")
  }
  sample_of(response$values, options, response$name)
}

# The distinct rows of `keys`, sorted, and which of them each of the `count` rows has.
groups_of <- function(keys, count) {
  for (name in names(keys)) {
    if (length(keys[[name]]) != count || anyNA(keys[[name]])) {
      refuse("`", name, "` must have a label, not NA, for each of the ", count, " rows")
    }
  }
  codes <- lapply(unname(keys), function(key) match(key, sort(unique(key))))
  joined <- if (length(codes) == 1) codes[[1]] else do.call(paste, codes)
  first <- which(!duplicated(joined))
  first <- first[do.call(order, lapply(codes, `[`, first))]
  list(
    keys = data.frame(lapply(keys, function(key) unname(key[first])), check.names = FALSE),
    labels = as.double(match(joined, joined[first]))
  )
}
