# Figures and sentences as text.

# With the digits that `resolution` warrants, whatever the size of the value.
figure_text <- function(value, resolution = NA, least = 3) {
  digits <- floor(log10(abs(value))) - floor(log10(resolution)) + 2
  digits <- ifelse(is.finite(digits), pmin(pmax(digits, least), 15), 4)
  text <- function(value, digits) {
    value <- signif(value, digits)
    decimals <- digits - 1 - floor(log10(abs(value)))
    format(value, digits = digits, nsmall = if (decimals %in% 1:20) decimals else 0, scientific = 4)
  }
  ifelse(is.na(value), "", as.character(mapply(text, value, digits)))
}

percent_text <- function(share) paste0(exact_text(100 * share), "%")

counted <- function(count, what) if (isTRUE(count > 0)) paste(exact_text(count), what)

counts_text <- function(result) {
  toString(c(
    counted(result$n, "values"), counted(result[["censored"]], "censored"),
    counted(result$missing, "missing")
  ))
}

say <- function(...) writeLines(strwrap(in_r_words(c(...)), exdent = 2))

# Leaves out the columns that are empty.
print_table <- function(columns, labels) {
  cells <- do.call(cbind, Filter(function(column) any(nzchar(column)), columns))
  rownames(cells) <- labels
  print(cells, quote = FALSE, right = TRUE)
}

figure_columns <- function(rows, result) {
  resolution <- pmin(rows$standard_error, (rows$upper - rows$lower) / 4, na.rm = TRUE)
  text <- lapply(rows[parts], figure_text, resolution)
  interval <- ifelse(is.na(rows$lower), "", paste(text$lower, "to", text$upper))
  one_sided <- any(result[["side"]] %in% c("lower", "upper"))
  title <- paste(percent_text(result$level), if (one_sided) "one-sided interval" else "interval")
  errors <- figure_text(rows$standard_error, rows$standard_error, least = 2)
  columns <- list(text$corrected, interval, text$estimate, errors)
  names(columns) <- c("corrected", title, "estimate", "std. error")
  if (all(is.na(rows$corrected))) columns[c(3, 2, 4)] else columns
}

print_figures <- function(rows, result) {
  if (!is.null(rows)) {
    fixed <- rows$quantity %in% names(result[["fixed"]])
    rows[fixed, parts[-1]] <- NA
    cat("\n")
    print_table(figure_columns(rows, result), paste0(rows$quantity, ifelse(fixed, " (fixed)", "")))
  }
}

print_remarks <- function(result) {
  warnings <- result[["warnings"]]
  say(sprintf("Warning (%s): %s", warnings$code, warnings$message))
  say(sprintf("Note: %s", result[["notes"]]))
}

p_value_text <- function(p) ifelse(is.na(p), "", format.pval(p, digits = 2, eps = 1e-4))

likelihood_text <- function(result) {
  if (!is_absent(result[["loglik"]])) {
    sprintf("Log-likelihood %.3f, AIC %.3f", result$loglik, result$aic)
  }
}
