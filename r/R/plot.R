# Pictures in base graphics. The library gives their numbers and their axes.

model_colour <- "#1f6fb2"
band_colour <- "#d3e3f1"

# `own` are the user's arguments, which take the place of the picture's.
open_picture <- function(picture, own, ...) {
  logarithmic <- c(x = isTRUE(picture$x_axis$log), y = isTRUE(picture$y_axis$log))
  settings <- list(
    x = NA, type = "n", xlim = picture$x_axis$limits, ylim = picture$y_axis$limits,
    log = paste(names(which(logarithmic)), collapse = ""), xaxs = "i", yaxs = "i"
  )
  plain_numbers <- options(scipen = max(getOption("scipen"), 3))
  on.exit(options(plain_numbers))
  do.call(graphics::plot.default, utils::modifyList(settings, utils::modifyList(list(...), own)))
}

# An open side runs to the edge of the picture.
within_frame <- function(values, side) {
  ends <- graphics::par("usr")[if (side == "x") 1:2 else 3:4]
  ends <- range(if (graphics::par(paste0(side, "log"))) 10^ends else ends)
  pmin(pmax(values, ends[1]), ends[2])
}

draw_band <- function(along, lower, upper, across = "y") {
  known <- !is.na(lower) & !is.na(upper)
  outline <- list(
    c(along[known], rev(along[known])), within_frame(c(lower[known], rev(upper[known])), across)
  )
  if (across == "x") {
    outline <- rev(outline)
  }
  graphics::polygon(outline[[1]], outline[[2]], col = band_colour, border = NA)
  graphics::box()
}

draw_model <- function(x, y, ...) graphics::lines(x, y, col = model_colour, lwd = 2, ...)

draw_data <- function(x, y, ...) graphics::points(x, y, pch = 20, ...)

draw_density <- function(picture, name, own) {
  open_picture(picture, own, xlab = name, ylab = "density")
  edges <- picture$edges
  if (length(edges) > 1) {
    graphics::rect(edges[-length(edges)], 0, edges[-1], picture$heights,
                   col = "grey85", border = "white")
  }
  draw_model(picture$x, picture$density)
  graphics::box()
}

draw_qq <- function(picture, name, own) {
  open_picture(picture, own, xlab = "the model's quantile", ylab = name)
  draw_band(picture$model, picture$lower, picture$upper)
  draw_model(picture$model, picture$model)
  draw_data(picture$model, picture$observed)
}

draw_return_levels <- function(picture, name, own, in_years) {
  title <- paste("return period in", if (in_years) "years" else "values")
  open_picture(picture, own, xlab = title, ylab = name)
  draw_band(picture$period, picture$lower, picture$upper)
  draw_model(picture$period, ifelse(is.na(picture$corrected), picture$estimate, picture$corrected))
  draw_data(picture$observed_period, picture$observed)
}

draw_paper <- function(life, kind, name, own) {
  paper <- Find(function(paper) tolower(paper$name) == kind, life$papers)
  if (is.null(paper)) {
    refuse("probability paper needs positive values")
  }
  title <- paste("% failed, on", paper$name, "paper")
  open_picture(paper, own, xlab = name, ylab = title, yaxt = "n")
  graphics::axis(2, paper$tick_y, exact_text(100 * paper$tick_probability), las = 1)
  draw_band(paper$y, life$lower, life$upper, across = "x")
  draw_model(life$estimate, paper$y)
  draw_data(life$observed, paper$observed_y)
}

draw_survival <- function(life, name, own) {
  open_picture(life, own, xlab = name, ylab = "share surviving")
  draw_band(1 - life$probability, life$lower, life$upper, across = "x")
  draw_model(life$estimate, 1 - life$probability)
  graphics::lines(life$step_x, life$step_survival, type = "s")
}

# Several pictures share the device, unless the user has divided it.
draw_each <- function(items, draw) {
  if (length(items) > 1 && prod(graphics::par("mfrow")) == 1) {
    before <- graphics::par(mfrow = rev(grDevices::n2mfrow(length(items))), mar = c(4, 4, 2, 1))
    on.exit(graphics::par(before))
  }
  lapply(items, draw)
}

plot.wf_fit <- function(x, which = NULL, ...) {
  usual <- c("return_levels", "qq", "density")
  of_lives <- c("weibull", "lognormal", "survival")
  if (!all(which %in% c(usual, of_lives))) {
    refuse("`which` must be among ", toString(c(usual, of_lives)))
  }
  pictures <- run("fit_pictures", request_for(x), lives = any(which %in% of_lives))
  if (is.null(which)) {
    straightest <- vapply(utils::head(pictures$life$papers, 1), `[[`, "", "name")
    which <- if (pictures$life_study) c(tolower(straightest), "survival") else usual
  }
  own <- list(...)
  name <- subject_text(x)
  fitted_name <- if (x$log) paste("ln", name) else name
  in_years <- !is_absent(x[["per_year"]])
  draw_each(which, function(kind) {
    switch(kind,
      return_levels = draw_return_levels(pictures$return_levels, name, own, in_years),
      qq = draw_qq(pictures$qq, fitted_name, own),
      density = draw_density(pictures$density, fitted_name, own),
      survival = draw_survival(pictures$life, name, own),
      draw_paper(pictures$life, kind, name, own)
    )
  })
  invisible(pictures)
}

plot.wf_ranking <- function(x, ...) plot(leading_fit(x), ...)

draw_curves <- function(curves, name, own) {
  labelled <- length(curves$labels) > 0
  open_picture(curves, own, xlab = curves$covariate, ylab = name, xaxt = if (labelled) "n" else "s")
  if (labelled) {
    graphics::axis(1, seq_along(curves$labels) - 1, curves$labels)
  }
  kinds <- seq_along(curves$quantiles)
  for (k in kinds) {
    draw_model(curves$x, curves$quantiles[[k]], lty = k, type = if (labelled) "b" else "l")
  }
  # A triangle points to where a censored value lies.
  above <- !is.finite(curves$row_upper)
  below <- !is.finite(curves$row_lower)
  graphics::segments(curves$row_x, curves$row_lower, y1 = curves$row_upper)
  graphics::points(curves$row_x, ifelse(below, curves$row_upper, curves$row_lower),
                   pch = ifelse(above, 2, ifelse(below, 6, 20)))
  graphics::legend("top", percent_text(curves$probabilities), lty = kinds, col = model_colour,
                   lwd = 2, bty = "n", horiz = TRUE, cex = 0.8)
}

plot.wf_regression <- function(x, ...) {
  pictures <- run("regression_pictures", request_for(x))
  own <- list(...)
  draw_each(c(pictures$curves, list(NULL)), function(curves) {
    if (is.null(curves)) {
      draw_qq(pictures$qq, "residual", own)
    } else {
      draw_curves(curves, subject_text(x), own)
    }
  })
  invisible(pictures)
}

plot.wf_comparison <- function(x, ...) {
  request <- attr(x, "request")
  picture <- run("comparison_pictures", request)
  open_picture(picture, list(...), xlim = c(0, 1), xlab = "probability",
               ylab = if (x$log) "ln quantile" else "quantile")
  graphics::lines(picture$probability, picture$a, lwd = 2)
  draw_model(picture$probability, picture$b)
  graphics::legend("topleft", c(request$a$name, request$b$name), col = c("black", model_colour),
                   lwd = 2, bty = "n")
  invisible(picture)
}

draw_thresholds <- function(scan, own) {
  titles <- c(shape = "shape xi", return_level = paste0(exact_text(scan$period), "-year level"))
  draw_each(names(titles), function(name) {
    curve <- scan[[name]]
    open_picture(c(curve, scan["x_axis"]), own, xlab = "threshold", ylab = titles[[name]])
    draw_band(scan$threshold, curve$lower, curve$upper)
    draw_model(scan$threshold, curve$corrected, type = "o", pch = 20)
    graphics::abline(v = scan$chosen, lty = 2)
  })
  invisible(scan)
}

plot.wf_extremes <- function(x, which = "values", return_period = 100, ...) {
  if (!one_text(which, "which") %in% c("values", if (!is.na(x$threshold)) "thresholds")) {
    refuse("`which` must be \"values\", or for peaks \"thresholds\"")
  }
  if (which == "thresholds") {
    scan <- run("threshold_pictures", request_for(x, return_periods = return_period))
    return(draw_thresholds(scan, list(...)))
  }
  table <- x$extremes
  dated <- inherits(table$time, c("Date", "POSIXt"))
  along <- if (dated) table$time else if (is.null(table$year)) seq_len(x$n) else table$year
  name <- subject_text(list(column = x$column, extremes = x))
  settings <- list(x = along, y = table$value, pch = 20, xlab = "", ylab = name)
  do.call(plot, utils::modifyList(settings, list(...)))
  invisible(x)
}
