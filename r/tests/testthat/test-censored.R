library(survival)

# survreg's intercept is ln scale, and its scale is 1 / c for a Weibull and s for a lognormal.
expect_like_survreg <- function(y, counts = NULL) {
  for (family in c("weibull", "lognormal")) {
    reference <- survreg(y ~ 1, dist = family, weights = counts)
    fit <- suppressWarnings(wf_fit(y, paste0(family, 2), method = "mle", counts = counts))
    shape <- if (family == "weibull") 1 / reference$scale else reference$scale
    expected <- c(shape, 0, exp(coef(reference)[[1]]))
    testthat::expect_equal(unname(coef(fit)) / pmax(expected, 1), expected / pmax(expected, 1),
                           tolerance = 1e-6)
    testthat::expect_equal(AIC(fit), AIC(reference))
  }
}

test_that("each type of Surv agrees with survreg", {
  expect_like_survreg(Surv(lung$time, lung$status))
  x <- seeded(1, rlnorm(60))
  expect_like_survreg(Surv(pmax(x, 0.5), x > 0.5, type = "left"))
  bounds <- Surv(c(NA, 1, 2, 3, 4, NA), c(1, 2, 4, 3, NA, NA), type = "interval2")
  expect_like_survreg(bounds, counts = c(4, 9, 12, 1, 6, 1))
})

test_that("late entry gives an exponential the time at risk over the failures", {
  fit <- quietly(wf_fit(Surv(start, stop, event) ~ 1, "exponential1", heart, method = "mle"))
  expect_equal(coef(fit)[["scale"]], with(heart, sum(stop - start) / sum(event)), tolerance = 1e-6)
})

test_that("flags, bounds and limits say the same", {
  life <- seeded(2, rweibull(50, 2, 100))
  hours <- pmin(life, 90)
  running <- life > 90
  fit <- wf_fit(Surv(hours, !running), "weibull2", draws = 0)
  expect_identical(fit$censored, as.double(sum(running)))
  samples <- list(
    wf_sample(hours, censored = running), wf_sample(hours, failed = 1 - running),
    wf_sample(lower = hours, upper = ifelse(running, NA, hours)),
    wf_sample(life, censor_above = 90)
  )
  for (sample in samples) {
    expect_equal(coef(wf_fit(sample, "weibull2", draws = 0)), coef(fit))
  }
  unknown <- wf_fit(c(hours, 5), "weibull2", censored = c(running, NA), draws = 0)
  expect_identical(unknown[c("params", "missing")], list(params = fit$params, missing = 1))
  expect_refusal(wf_fit(Surv(hours, !running), "weibull2", censored = running), "already")
  expect_refusal(wf_fit(Surv(1:3, factor(c("a", "b", "c"))), "weibull2"), "several states")
  expect_refusal(wf_fit(wf_sample(lower = c(1, 5), upper = c(2, 3)), "normal"), "above")
})

test_that("what describes the rows is looked for in the data first", {
  status <- rep(1, nrow(aml))
  ended <- 1
  expected <- coef(quietly(wf_fit(Surv(aml$time, aml$status), "weibull2", draws = 0)))
  fit <- quietly(wf_fit(time ~ 1, "weibull2", aml, failed = status == ended, draws = 0))
  expect_identical(coef(fit), expected)
  ranking <- quietly(wf_rank(time ~ 1, "weibull2", aml, failed = status, draws = 199))
  expect_identical(coef(ranking), list(weibull2 = expected))
  table <- quietly(wf_fit_many(time ~ x, "weibull2", aml, failed = status))
  expect_identical(table$censored, c(4, 1))
  regression <- wf_regress(aml$time, "weibull2", aml, scale = ~x, failed = status == ended)
  expect_identical(regression$censored, 5)
})

test_that("a life study prints, and plots the estimate of Kaplan and Meier", {
  fit <- quietly(wf_fit(Surv(time, status) ~ 1, "weibull2", aml, quantiles = 0.1, draws = 999))
  expect_output(print(fit), "to time by the efficient estimator: 23 values.*loc \\(fixed\\)")
  steps <- drawn(plot(fit))$life
  reference <- summary(survfit(Surv(time, status) ~ 1, aml))
  expect_equal(steps$step_survival[match(reference$time, steps$step_x)], reference$surv)
})

test_that("a row that is missing in a Surv object is left out whole", {
  late <- heart
  late$start[late$start > 0][1:30] <- NA
  fit <- wf_fit(Surv(start, stop, event) ~ 1, "exponential1", late, method = "mle")
  expect_equal(fit$missing, 30)
  expect_equal(coef(fit)[["scale"]], with(stats::na.omit(late), sum(stop - start) / sum(event)),
               tolerance = 1e-6)
})

test_that("flags are never guessed at, nor lost to a wrong name", {
  expect_refusal(wf_sample(aml$time, aml$status), "name each argument")
  expect_refusal(wf_sample(aml$time, failed = aml$event), "aml\\$event")
  expect_refusal(wf_fit(aml$time, "weibull2", failed = aml[["event"]]), "`failed` is NULL")
  expect_refusal(wf_map(aml$time, "normal", from = aml$before), "`from` is NULL")
  expect_refusal(wf_map(Surv(aml$time, aml$status), "normal"), "exact values")
  expect_refusal(wf_fit(table(aml$time), "gumbel"), "`counts`")
})

test_that("a censored sample has Kaplan and Meier's quantiles, and no others", {
  lives <- with(aml, Surv(time, status))
  probs <- c(0.3, 0.6, 0.95)
  expect_equal(quantile(wf_distribution(lives), probs, names = FALSE),
               unname(quantile(survfit(lives ~ 1), probs)$quantile))
})
