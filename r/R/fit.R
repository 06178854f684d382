# One family fitted to one sample.

wf_fit <- function(x, family, data = NULL, ...) {
  dots <- dots_with(data, x)
  request <- list(
    family = one_family(family),
    options = checked_options(dots, defaults_of("fit", "inference"), sample_options),
    sample = single_sample(x, data, substitute(x), dots)
  )
  fit <- fit_of(run("fit", request), request)
  fit$call <- match.call()
  fit$formula <- if (is_formula(x)) x
  signal_warnings(fit$warnings)
  fit
}

fit_of <- function(record, request = NULL) {
  fit <- result_of(record, c("wf_fit", "wf_model"), request)
  if (!is.null(fit$covariance)) {
    dimnames(fit$covariance) <- rep(list(c(rownames(fit$params), "mean", "sd")), 2)
  }
  fit
}

refit <- function(fit, ...) fit_of(run("fit", request_for(fit, ...)))

subject_text <- function(result) {
  name <- if (is_absent(result$column)) "the data" else result$column
  taken <- result[["extremes"]]$description
  if (any(nzchar(taken))) paste0(name, " (", taken, ")") else name
}

as.data.frame.wf_fit <- function(x, ...) {
  rbind(
    figure_rows(rownames(x$params), x$params),
    figure_rows("mean", x$mean),
    figure_rows("sd", x$sd),
    if (x$zeros) figure_rows("share of zeros", x$zero_share),
    requested_rows(x)
  )
}

method_titles <- c(
  efficient = "the efficient estimator", mle = "maximum likelihood", lmoments = "L-moments",
  score = "the Wasserstein score"
)

print_fit <- function(fit, rows) {
  say(paste0(
    fit$family, " fitted to ", if (fit$log) "the logarithms of ", subject_text(fit),
    if (fit$method != "wasserstein") paste(" by", method_titles[fit$method]),
    if (any(fit$trim > 0)) ", trimmed", ": ", counts_text(fit)
  ))
  print_figures(rows[!is.na(rows$estimate), ], fit)
  cat("\n")
  say(
    paste("Distance", figure_text(fit$distance)), likelihood_text(fit),
    if (!is.na(fit$p_value)) {
      sprintf("Test of fit: p-value %s (%s)", p_value_text(fit$p_value), fit$verdict$test)
    }
  )
}

print.wf_fit <- function(x, ...) {
  rows <- as.data.frame(x)
  print_fit(x, rows[!rows$quantity %in% c("mean", "sd"), ])
  say(x$verdict$units)
  print_remarks(x)
  invisible(x)
}

summary.wf_fit <- function(object, ...) {
  structure(list(fit = object, figures = as.data.frame(object)), class = "summary.wf_fit")
}

print.summary.wf_fit <- function(x, ...) {
  print_fit(x$fit, x$figures)
  say(x$fit$verdict$advice, x$fit$verdict$units)
  print_remarks(x$fit)
  invisible(x)
}

predict.wf_fit <- function(object, ...) {
  required_rows(requested_rows(if (...length() == 0) object else refit(object, ...)))
}

quantile.wf_fit <- function(x, probs = c(0.25, 0.5, 0.75), corrected = FALSE, ...) {
  stats::quantile(wf_distribution(x, corrected = corrected), probs, ...)
}
