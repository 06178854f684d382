# Every family fitted to one sample.

wf_rank <- function(x, families = NULL, data = NULL, ...) {
  if (!is.null(families) && (!is.character(families) || length(families) == 0)) {
    refuse("`families` must be names, such as c(\"gev\", \"gumbel\"); give a table as `data =`")
  }
  dots <- dots_with(data, x)
  request <- list(
    options = checked_options(dots, defaults_of("fit", "inference"), sample_options),
    sample = single_sample(x, data, substitute(x), dots),
    families = families
  )
  ranking <- ranking_of(run("rank", request), request)
  ranking$call <- match.call()
  signal_warnings(leading_fit(ranking)$warnings)
  ranking
}

ranking_of <- function(record, request = NULL) {
  fits <- stats::setNames(record$fits, vapply(record$fits, `[[`, "", "family"))
  fitted <- vapply(fits, function(fit) is.null(fit[["error"]]), NA)
  candidate <- function(fit) {
    request$family <- fit$family
    # A ranking holds fixed only those parameters that a family has, and has fewer draws.
    request$options[c("fixed", "draws")] <- fit[c("fixed", "draws")]
    fit_of(fit, request)
  }
  ranking <- result_of(record[names(record) != "fits"], "wf_ranking", request)
  ranking$fits <- lapply(fits[fitted], candidate)
  ranking$errors <- vapply(fits[!fitted], `[[`, "", "error")
  across <- ranking$across_families
  ranking["across_families"] <- list(if (!is_absent(across)) {
    replace(across, "weights", list(unlist(across$weights)))
  })
  ranking
}

leading_fit <- function(ranking) {
  if (length(ranking$fits) == 0) {
    refuse("no family could be fitted: ", ranking$errors[[1]])
  }
  names <- c(ranking$recommended, ranking$closest, names(ranking$fits))
  ranking$fits[[names[!is.na(names)][1]]]
}

as.data.frame.wf_ranking <- function(x, ...) {
  row <- function(fit) {
    weight <- c(x$across_families$weights, numeric())[fit$family]
    rows <- requested_rows(fit)
    figures <- lapply(seq_len(NROW(rows)), function(i) rows[i, parts])
    c(
      list(family = fit$family, weight = unname(weight)),
      fit[intersect(c("distance", "p_value", "aic"), names(fit))],
      stats::setNames(lapply(figures, as.list), figure_names(attr(x, "request")$options, TRUE)),
      list(warnings = paste(unique(fit$warnings$code), collapse = " "))
    )
  }
  table <- frame_of(unname(lapply(x$fits, row)))
  names(table) <- sub("_estimate$", "", names(table))
  table <- table[order(-table$weight), c(setdiff(names(table), "warnings"), "warnings")]
  rownames(table) <- NULL
  table
}

print_ranking <- function(ranking, everything) {
  leader <- leading_fit(ranking)
  say(paste0("Families fitted to ", subject_text(leader), ": ", counts_text(leader)))
  across <- requested_rows(ranking$across_families, leader)
  if (!is.null(across)) {
    across$quantity <- paste(across$quantity, "across families")
    print_figures(across, leader)
    say(ranking$across_families$advice)
  }
  cat("\n")
  say(paste("Recommended:", if (is.na(ranking$recommended)) "none" else ranking$recommended))
  say(paste("Why:", ranking$reason))
  table <- as.data.frame(ranking)
  weighted <- sum(!is.na(table$weight))
  shown <- if (everything) nrow(table) else min(nrow(table), max(min(weighted, 8), 5))
  table <- table[seq_len(shown), ]
  firsts <- lapply(ranking$fits[table$family], function(fit) requested_rows(fit)[1, ])
  first <- do.call(rbind, firsts)
  cat("\n")
  print_table(c(
    list(
      weight = ifelse(is.na(table$weight), "", sprintf("%.1f%%", 100 * table$weight)),
      distance = figure_text(table$distance), "p-value" = p_value_text(table$p_value),
      AIC = if (!all(is.na(table[["aic"]]))) sprintf("%.1f", table$aic)
    ),
    if (!is.null(first)) figure_columns(first, leader)[1:2],
    list(warnings = table$warnings)
  ), table$family)
  say(if (!is.null(first)) paste0("The figures are of the ", first$quantity[1], "."))
  hidden <- length(ranking$fits) + length(ranking$errors) - shown
  if (everything) {
    say(sprintf("Not fitted: %s: %s", names(ranking$errors), ranking$errors))
  } else {
    say(counted(hidden, "more families are in summary()."))
  }
  print_remarks(list(warnings = leader$warnings, notes = ranking[["notes"]]))
}

print.wf_ranking <- function(x, ...) {
  print_ranking(x, everything = FALSE)
  invisible(x)
}

summary.wf_ranking <- function(object, ...) {
  structure(list(ranking = object, fits = as.data.frame(object)), class = "summary.wf_ranking")
}

print.summary.wf_ranking <- function(x, ...) {
  print_ranking(x$ranking, everything = TRUE)
  invisible(x)
}

coef.wf_ranking <- function(object, ...) lapply(object$fits, coef, ...)

predict.wf_ranking <- function(object, ...) {
  if (...length() > 0) {
    object <- ranking_of(run("rank", request_for(object, ...)))
  }
  if (is.null(object$across_families)) {
    refuse("there are no figures across families: ", object$reason)
  }
  required_rows(requested_rows(object$across_families, leading_fit(object)))
}

quantile.wf_ranking <- function(x, probs = c(0.25, 0.5, 0.75), corrected = FALSE, ...) {
  part <- if (one_flag(corrected, "corrected")) "corrected" else "estimate"
  stats::setNames(predict(x, quantiles = probs, ...)[[part]], percent_text(probs))
}
