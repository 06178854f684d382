# Comparing, mapping and quantising, in Wasserstein distance.

wf_distance <- function(a, b) run("distance", list(a = side_of(a, "a"), b = side_of(b, "b")))

sides_of_formula <- function(formula, data) {
  sample <- sample_of(response_of(formula, data, NULL)$values)
  keys <- columns_of(formula, data)
  groups <- if (length(keys) == 1) groups_of(keys, length(sample$values))
  if (NROW(groups$keys) != 2) {
    refuse("the right of the formula must be one column with two groups")
  }
  side <- function(k) {
    side_of(rows_at(sample, groups$labels == k), paste(names(keys), groups$keys[k, 1]))
  }
  list(a = side(1), b = side(2))
}

wf_compare <- function(a, b = NULL, data = NULL, ...) {
  request <- if (is_formula(a)) {
    sides_of_formula(a, if (is.null(data)) b else data)
  } else if (is.null(b) || !is.null(data)) {
    refuse("give `a` and `b`, or a formula such as `latency ~ release` with `data`")
  } else {
    list(
      a = side_of(a, c(name_of(substitute(a)), "a")[1]),
      b = side_of(b, c(name_of(substitute(b)), "b")[1])
    )
  }
  request$options <- checked_options(list(...), defaults_of("compare"))
  result_of(run("compare", request), "wf_comparison", request)
}

quantile_changes <- function(comparison) {
  differences <- comparison$quantile_differences
  labels <- exact_text(differences$probability)
  if ("ratio_estimate" %in% names(differences)) {
    figure_rows(sprintf("ratio at %s", labels), differences, "ratio_")
  } else {
    figure_rows(sprintf("difference at %s", labels), differences)
  }
}

as.data.frame.wf_comparison <- function(x, ...) {
  data.frame(lapply(x[c(
    "distance", "location_share", "scale_share", "shape_share", "p_value", "rank_p_value"
  )], as.double))
}

print.wf_comparison <- function(x, ...) {
  sides <- attr(x, "request")
  say(sprintf(
    "From %s to %s%s: distance %s", sides$a$name, sides$b$name,
    if (x$log) ", in logarithms" else "", figure_text(x$distance)
  ))
  shares <- unlist(x[c("location_share", "scale_share", "shape_share")])
  shares <- sprintf("%s %.1f%%", c("shift", "spread", "shape"), 100 * shares)[!is.na(shares)]
  tests <- c("Test by ranks" = x$rank_p_value, "Test by distance" = x$p_value)
  say(
    if (length(shares) > 0) paste("Of its square:", toString(shares)),
    sprintf("%s: p-value %s", names(tests), p_value_text(tests))[!is.na(tests)], x$verdict$advice
  )
  rows <- quantile_changes(x)
  known <- !is.na(rows$estimate)
  print_figures(if (any(known)) rows[known, ], x)
  print_remarks(x)
  invisible(x)
}

# A plain list has an end for each label; anything else serves all groups.
end_for <- function(end, label, name) {
  if (is.list(end) && (!is.object(end) || is.data.frame(end))) {
    end <- end[[label]]
  }
  if (length(end) > 0 && !(is.atomic(end) && all(is.na(end)))) side_of(end, name)
}

wf_map <- function(x, to, from = NULL, by = NULL, ...) {
  check_columns("to", "from", "by")
  values <- numbers_of(x, "x")
  request <- list(values = values, options = checked_options(list(...), defaults_of("map")))
  if (is.null(by)) {
    request$from <- side_of(if (is.null(from)) values else from, "from")
    request$to <- side_of(to, "to")
  } else {
    groups <- groups_of(list(by = by), length(values))
    labels <- as.character(groups$keys$by)
    if (is.null(from)) {
      from <- stats::setNames(split(values, as.integer(groups$labels)), labels)
    }
    request$places <- groups$labels
    request$groups <- lapply(labels, function(label) {
      list(label = label, from = end_for(from, label, "from"), to = end_for(to, label, "to"))
    })
  }
  mapped <- run("map", request)
  signal_warnings(tidy(mapped$warnings))
  shaped_like(x, mapped$values)
}

wf_quantize <- function(x, levels) {
  request <- list(distribution = side_of(x, "x"), levels = one_whole(levels, "levels"))
  result_of(run("quantize", request), "wf_quantizer")
}

print.wf_quantizer <- function(x, ...) {
  say(paste(length(x$levels), "levels, at distance", figure_text(x$distance)))
  print(data.frame(level = x$levels, share = x$shares), row.names = FALSE)
  print_remarks(x)
  invisible(x)
}

predict.wf_quantizer <- function(object, newdata, ...) {
  cells <- findInterval(numbers_of(newdata, "newdata"), as.double(object$edges), left.open = TRUE)
  shaped_like(newdata, object$levels[cells + 1])
}

wf_cost_gradient <- function(x, target = NULL, family = NULL, fixed = NULL) {
  if (is.null(target) == is.null(family) || (is.null(family) && !is.null(fixed))) {
    refuse("give a `target`, or else a `family`, which may have `fixed` parameters")
  }
  shaped_like(x, run("cost_gradient", list(
    values = numbers_of(x, "x"), series = prod(dim(x)[-1]),
    target = optional(side_of, target, "target"), family = optional(one_text, family, "family"),
    options = checked_options(list(fixed = fixed), defaults_of("fit"))
  )))
}
