test_that("distributions agree with stats", {
  gamma <- wf_distribution("gamma", a = 2.5, scale = 1 / 3)
  expect_equal(quantile(gamma, c(0.1, NA), names = FALSE), qgamma(c(0.1, NA), 2.5, 3))
  expect_equal(wf_cdf(gamma, c(a = 20), "upper") / pgamma(20, 2.5, 3, lower.tail = FALSE), c(a = 1))
  expect_equal(wf_density("normal(loc=1)", 0:2), dnorm(0:2, 1))
  expect_identical(seeded(1, wf_draw(gamma, 3)), seeded(1, wf_draw(gamma, 3)))
  expect_output(print(gamma), "distribution of gamma\\(a=2.5")
  expect_refusal(wf_distribution("gamma", a = -1), "a must lie between")
  expect_true(all(c("gev", "weibull2") %in% wf_families()$name))
})

test_that("the distance of equal-sized samples pairs their sorted values", {
  sides <- split(sleep$extra, sleep$group)
  expected <- sqrt(mean((sort(sides[[1]]) - sort(sides[[2]]))^2))
  expect_equal(wf_distance(sides[[1]], sides[[2]]), expected)
  expect_equal(wf_distance("normal", "normal(loc=3, scale=5)"), 5)
  comparison <- wf_compare(extra ~ group, sleep, quantiles = 0.5)
  expect_equal(as.data.frame(comparison)$distance, expected)
  expect_gt(comparison$quantile_differences$estimate, 0)
  expect_output(print(comparison), "From group 1 to group 2.*Test by ranks.*difference at 0.5")
  expect_output(print(wf_compare("normal", wf_fit(precip, "normal"))), "the fitted normal")
  expect_output(print(wf_compare(rivers, precip, log = TRUE, quantiles = 0.5)), "ratio at 0.5")
  drawn(plot(comparison))
  expect_refusal(wf_compare(speed_km_s ~ experiment, light), "two groups")
})

test_that("a map keeps ranks, shape and NA", {
  x <- matrix(c(3, NA, 1, 2), 2)
  expect_equal(wf_map(x, "normal"), matrix(qnorm(c(5, NA, 1, 3) / 6), 2))
  expect_warning(wf_map(9, to = 1:3, from = 4:6), class = "wasserfit_warning")
  expect_equal(wf_map(9, to = 1:3, from = 4:6, extrapolate = TRUE), 6)
})

test_that("each group has its own map", {
  month <- c("b", "a", "b", "a")
  expect_equal(wf_map(c(2, 7, 1, 9), list(a = 1:2, b = 3:4), by = month), c(4, 1, 3, 2))
  expect_equal(wf_map(c(2, 7, 1, 9), "uniform", by = month), c(0.75, 0.25, 0.25, 0.75))
  expect_warning(mapped <- wf_map(1:4, list(a = 1:2), by = month), class = "wasserfit_warning")
  expect_identical(is.na(mapped), month == "b")
})

test_that("levels are the means of clusters, and the gradient is a difference", {
  coder <- wf_quantize(c(1, 2, 3, 10, 12), 2)
  expect_equal(predict(coder, c(0, 6.5, 7, NA)), c(2, 2, 11, NA))
  expect_output(print(coder), "2 levels")
  expect_equal(wf_cost_gradient(cbind(c(3, 1), c(0, 1)), c(0, 1)), cbind(c(2, 1), c(0, 0)))
  x <- c(0.3, 2, -1, 0.8)
  cost <- function(step) quietly(wf_fit(x + c(step, 0, 0, 0), "normal", draws = 0))$distance^2
  expect_equal(wf_cost_gradient(x, family = "normal")[1], (cost(1e-5) - cost(-1e-5)) / 2e-5,
               tolerance = 1e-6)
})
