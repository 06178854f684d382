# What a fit and a regression share: the generics of stats, and saving.

coefficients_of <- function(model) {
  model[[if (inherits(model, "wf_fit")) "params" else "coefficients"]]
}

coef.wf_model <- function(object, corrected = FALSE, ...) {
  table <- coefficients_of(object)
  values <- table[[if (one_flag(corrected, "corrected")) "corrected" else "estimate"]]
  stats::setNames(values, rownames(table))
}

vcov.wf_model <- function(object, ...) {
  if (is.null(object$covariance)) {
    refuse("this result has no standard errors. ", paste(object$notes, collapse = " "))
  }
  names <- rownames(coefficients_of(object))
  object$covariance[names, names, drop = FALSE]
}

confint.wf_model <- function(object, parm, level = 0.95, ...) {
  held <- identical(object[["level"]], level) && !any(object[["side"]] %in% c("lower", "upper"))
  if (!held || all(is.na(coefficients_of(object)$lower))) {
    draws <- if (identical(attr(object, "request")$options$draws, 0)) defaults_of("inference")$draws
    again <- if (inherits(object, "wf_fit")) refit else regress_again
    object <- again(object, level = level, side = "both", draws = draws)
  }
  limits <- as.matrix(coefficients_of(object)[c("lower", "upper")])
  colnames(limits) <- paste(format(50 + c(-50, 50) * level, trim = TRUE, digits = 3), "%")
  if (missing(parm)) limits else limits[parm, , drop = FALSE]
}

logLik.wf_model <- function(object, ...) {
  if (is_absent(object[["loglik"]])) {
    refuse("only a fit with `method = \"mle\"`, and without weights, has a log-likelihood")
  }
  free <- round(object$aic / 2 + object$loglik)
  structure(object$loglik, df = free, nobs = object$n, class = "logLik")
}

nobs.wf_model <- function(object, ...) object$n

formula.wf_model <- function(x, ...) {
  if (is.null(x[["formula"]])) refuse("this result was not made from a formula") else x[["formula"]]
}

# The default would name the new formula `formula`, where ours is `x`.
update.wf_model <- function(object, formula, ...) {
  again <- match.call()
  again$object <- object
  if (!missing(formula)) {
    again$x <- stats::update(stats::formula(object), formula)
    again$formula <- NULL
  }
  again[[1]] <- quote(stats::update.default)
  eval(again, parent.frame())
}

wf_save <- function(x, file) {
  if (!inherits(x, "wf_model")) {
    refuse("`x` must be one fit or regression; `saveRDS` keeps any other result")
  }
  writeLines(attr(x, "json"), file)
  invisible(x)
}

wf_load <- function(file) {
  if (is.character(file) && !utils::file_test("-f", one_text(file, "file"))) {
    refuse("there is no file '", file, "'")
  }
  json <- paste(readLines(file, warn = FALSE, encoding = "UTF-8"), collapse = "\n")
  record <- run("load", list(json = json))
  if (is.null(record[["coefficients"]])) fit_of(record) else regression_of(record)
}
