library(survival)

test_that("a normal regression is least squares", {
  fit <- wf_regress(mpg ~ wt + log(hp) + factor(cyl), "normal", mtcars)
  reference <- lm(mpg ~ wt + log(hp) + factor(cyl), mtcars)
  expect_equal(unname(coef(fit)[startsWith(names(coef(fit)), "loc")]), unname(coef(reference)),
               tolerance = 1e-6)
  expect_equal(BIC(fit), BIC(reference))
  expect_equal(predict(fit, mtcars[1:3, ])$estimate, unname(predict(reference, mtcars[1:3, ])),
               tolerance = 1e-6)
  expect_equal(quantile(fit, 0.5, given = mtcars[1, ])[[1]], predict(reference)[[1]],
               tolerance = 1e-6)
  expect_output(print(summary(fit)), "loc:log\\(hp\\).*Likelihood-ratio tests")
  expect_length(drawn(plot(fit))$curves, 3)
})

test_that("a factor is measured from its first level, as in lm", {
  fit <- wf_regress(breaks ~ tension, "normal", warpbreaks)
  expect_equal(unname(coef(fit)[c("loc", "loc:tension=M", "loc:tension=H")]),
               unname(coef(lm(breaks ~ tension, warpbreaks))), tolerance = 1e-6)
  file <- tempfile()
  wf_save(fit, file)
  expect_equal(quantile(wf_load(file), 0.5, given = list(tension = "H"))[[1]],
               with(warpbreaks, mean(breaks[tension == "H"])), tolerance = 1e-6)
})

test_that("the terms of a life model are those of its scale, as in survreg", {
  fit <- wf_regress(Surv(time, status) ~ x, "weibull2", aml, given = list(x = "Maintained"),
                    quantiles = 0.1)
  reference <- survreg(Surv(time, status) ~ x, aml)
  expect_equal(unname(coef(fit)[c("log_scale", "log_scale:x=Nonmaintained")]),
               unname(coef(reference)), tolerance = 1e-6)
  expect_equal(fit$tests$statistic, 2 * diff(reference$loglik), tolerance = 1e-6)
  expect_equal(predict(fit)$estimate, predict(reference, type = "quantile", p = 0.1)[[1]],
               tolerance = 1e-6)
  same <- wf_regress(aml$time, "weibull2", aml, scale = ~x, failed = aml$status)
  expect_identical(confint(same, level = 0.9), confint(fit, level = 0.9))
  drawn(plot(fit))

  file <- tempfile()
  wf_save(fit, file)
  expect_identical(predict(wf_load(file)), predict(fit))
})

test_that("the extremes of blocks bring their years and their tail", {
  coldest <- wf_extremes(nottem, block = "year", tail = "lower")
  fit <- wf_regress(coldest, "normal", loc = ~year, given = c(year = 1930), return_periods = 10)
  expect_identical(predict(fit)$quantity, "lower 10-year level")
  expect_equal(coef(fit)[["loc:year"]], coef(lm(value ~ year, coldest$extremes))[[2]],
               tolerance = 1e-6)
})

test_that("what a formula cannot mean here is refused", {
  expect_refusal(wf_regress(mpg ~ wt * hp, "normal", mtcars), "joined by \\+")
  expect_refusal(wf_regress(mpg ~ poly(wt, 2), "normal", mtcars), "a column of its own")
  expect_refusal(wf_regress(mpg ~ 0 + wt, "normal", mtcars), "a term is a column")
  expect_refusal(wf_regress(mpg ~ wt, "normal", mtcars, trim = c(0, 0.1)), "no option `trim`")
  expect_refusal(wf_regress(mpg ~ wt, "normal", mtcars, given = list(hp = 1)), "`wt`")
  expect_refusal(wf_regress(mpg ~ wt, "normal", mtcars, given = list(wt = NA)), "no NA")
  expect_refusal(wf_regress(mpg ~ ., "normal", mtcars), "name each term")
  expect_refusal(wf_regress(Temp ~ Ozone, "normal", airquality), "Ozone")
})

test_that("covariates are joined to extremes on the year", {
  warmest <- wf_extremes(stats::window(nottem, start = c(1920, 6)), block = "year")
  index <- data.frame(year = 1945:1915, swing = sin(1945:1915))
  fit <- wf_regress(warmest, "normal", index, loc = ~ swing + year)
  reference <- lm(value ~ sin(year) + year, warmest$extremes)
  expect_equal(unname(coef(fit)[c("loc:swing", "loc:year")]), unname(coef(reference)[-1]),
               tolerance = 1e-6)
  expect_match(fit$notes, "Left out 1 year", all = FALSE)
  expect_refusal(predict(fit, list(swing = 0, year = 1930), per_year = 365), "their own")
  expect_refusal(wf_regress(warmest, "normal", index[-10, ], loc = ~swing), "0 rows for 1936")
  expect_refusal(wf_regress(warmest, "normal", index["swing"], loc = ~swing), "column `year`")
})

test_that("a covariate meets extremes by position only where their order is plain", {
  swing <- sin(1:24)
  falling <- wf_extremes(precip[1:24], 1984:1961, block = "year")
  expect_refusal(wf_regress(falling, "normal", loc = ~swing), "order of time")
  monthly <- wf_extremes(stats::window(nottem, end = c(1921, 12)), block = "month")
  rows <- data.frame(year = rep(1920:1921, each = 12), swing)
  expect_equal(coef(wf_regress(monthly, "normal", rows, loc = ~swing))[["loc:swing"]],
               coef(lm(nottem[1:24] ~ swing))[["swing"]], tolerance = 1e-6)
})

test_that("update takes a formula, as for lm", {
  cars <- mtcars[1:20, ]
  model <- mpg ~ wt
  first <- wf_regress(model, "normal", cars)
  model <- mpg ~ qsec
  wider <- update(first, . ~ . + hp, draws = 0)
  expect_equal(formula(wider), mpg ~ wt + hp, ignore_formula_env = TRUE)
  expect_equal(logLik(wider)[[1]], logLik(lm(mpg ~ wt + hp, cars))[[1]])
})

test_that("a row is named as R counts", {
  expect_refusal(wf_regress(Surv(time, status) ~ ph.ecog, "weibull2", lung),
                 paste0("at index ", which(is.na(lung$ph.ecog)), ","))
})
