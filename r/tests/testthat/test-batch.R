scales_of <- function(series, ...) {
  scale_of <- function(x) coef(suppressWarnings(wf_fit(x, ..., draws = 0)))[["scale"]]
  unname(vapply(series, scale_of, 0))
}

test_that("every layout gives the single fits", {
  series <- split(light$speed_km_s, light$experiment)
  expected <- scales_of(series, "normal")
  many <- function(x, ...) quietly(wf_fit_many(x, "normal", ...))
  wide <- do.call(cbind, series)
  expect_equal(many(speed_km_s ~ experiment, light[100:1, ])$scale, expected)
  expect_equal(many(light$speed_km_s, groups = light$experiment)$scale, expected)
  expect_equal(many(series)$scale, expected)
  expect_equal(many(as.data.frame(wide))$scale, expected)
  expect_equal(many(wide)$scale, expected)
  expect_equal(many(t(wide), axis = 2, counts = 1 + 0 * t(wide))$scale, expected)
  expect_refusal(many(wide, counts = 1:100), "dimensions")
})

test_that("an array's rows fold back into a map", {
  grid <- seeded(1, array(rnorm(240), c(2, 40, 3), list(lon = c("w", "e"), NULL, NULL)))
  table <- quietly(wf_fit_many(grid, "normal", axis = 2))
  expect_identical(names(table)[1:2], c("lon", "dim3"))
  expect_equal(array(table$loc, c(2, 3)), unname(apply(grid, c(1, 3), mean)))
})

test_that("several keys keep their types, and a key never hides a figure", {
  table <- quietly(wf_fit_many(breaks ~ wool + tension, "normal", warpbreaks))
  reference <- aggregate(breaks ~ tension + wool, warpbreaks, mean)
  expect_identical(table[c("tension", "wool")], reference[1:2])
  expect_equal(table$loc, reference$breaks)
  named <- quietly(wf_fit_many(1:6, "normal", groups = list(loc = rep(c("a", "b"), each = 3))))
  expect_equal(named$loc, c(2, 5))
  expect_refusal(wf_fit_many(1:3, "normal", groups = c(1, NA, 1)), "not NA")
})

test_that("a series that fails costs only its row", {
  series <- list(good = c(precip, NA), flat = c(1, 1), none = NA)
  expect_warning(table <- wf_fit_many(series, "normal"), "2 of 3", class = "wasserfit_not_fitted")
  expect_identical(is.na(table$error), c(TRUE, FALSE, FALSE))
  expect_identical(table$missing, c(1, 0, 1))
})

test_that("draws add the figures of inference", {
  asked <- list(family = "gev", return_periods = 100, at = 4e5, draws = 999)
  table <- do.call(wf_fit_many, c(list(list(potomac$peak_cfs)), asked))
  fit <- do.call(wf_fit, c(list(potomac$peak_cfs), asked))
  expect_equal(table$return_level_100_upper, fit$quantiles$upper)
  expect_equal(table$probability_400000_lower, fit$probabilities$lower)
  expect_refusal(wf_fit_many(list(precip), "gev", level = 0.9), "needs `draws`")
})

test_that("censored groups and lists of extremes are fitted as they are singly", {
  lives <- with(survival::aml, survival::Surv(time, status))
  table <- quietly(wf_fit_many(lives, "weibull2", groups = survival::aml$x))
  expect_equal(table$scale, scales_of(split(lives, survival::aml$x), "weibull2"))
  expect_identical(table$censored, c(4, 1))
  taken <- list(wf_extremes(replace(nottem, 1, NA), block = "year"),
                wf_extremes(co2, block = "year"))
  table <- quietly(wf_fit_many(taken, "gumbel"))
  expect_equal(table$scale, scales_of(taken, "gumbel"))
  expect_identical(table$missing, c(1, 0))
  expect_match(table$warnings[2], "trend")
})
