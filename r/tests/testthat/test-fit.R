flood <- wf_fit(peak_cfs ~ 1, "gev", potomac, return_periods = 100, per_year = 1, draws = 999)

test_that("a normal fit has the closed form", {
  x <- sort(light$speed_km_s)
  heights <- dnorm(qnorm(0:100 / 100))
  fit <- quietly(wf_fit(x, "normal", draws = 0))
  expect_equal(coef(fit), c(loc = mean(x), scale = sum(-diff(heights) * (x - mean(x)))))
  expect_equal(unname(quantile(fit, 0.9)), qnorm(0.9, coef(fit)[[1]], coef(fit)[[2]]))
})

test_that("likelihood agrees with lm", {
  fit <- wf_fit(log(potomac$peak_cfs), "normal", method = "mle")
  reference <- lm(log(peak_cfs) ~ 1, potomac)
  expect_equal(c(AIC(fit), BIC(fit), nobs(fit)), c(AIC(reference), BIC(reference), 106))
  expect_refusal(logLik(flood), "mle")
})

test_that("vectors, columns and formulas are alike, and NA is counted", {
  fit <- wf_fit(c(NA, potomac$peak_cfs, NaN), "gev", draws = 0)
  expect_identical(c(fit$n, fit$missing), c(106, 2))
  expect_identical(coef(fit), coef(flood))
  expect_identical(coef(wf_fit(potomac["peak_cfs"], "gev", draws = 0)), coef(flood))
  expect_identical(flood$column, "peak_cfs")
})

test_that("counts are repeated rows", {
  counted <- quietly(wf_fit(c(1, 2, 5), "gumbel", counts = c(2L, 3L, 1L), draws = 0))
  expect_equal(coef(counted), coef(quietly(wf_fit(c(1, 1, 2, 2, 2, 5), "gumbel", draws = 0))))
})

test_that("the generics agree with the figures", {
  figures <- as.data.frame(flood)
  expect_identical(figures$quantity, c("xi", "loc", "scale", "mean", "sd", "upper 100-year level"))
  expect_equal(unname(sqrt(diag(vcov(flood)))), figures$standard_error[1:3])
  expect_identical(unname(coef(flood, corrected = TRUE)), figures$corrected[1:3])
  expect_identical(unname(confint(flood)[, "97.5 %"]), figures$upper[1:3])
  expect_equal(quantile(flood, 0.99), c("99%" = figures$estimate[6]))
  expect_equal(quantile(flood, 0.99, corrected = TRUE)[[1]], figures$corrected[6], tolerance = 1e-3)
  expect_identical(update(flood, family = "gumbel", draws = 0)$family, "gumbel")
  expect_equal(wf_cdf(flood, figures$estimate[6], "upper"), 0.01)
})

test_that("predict and confint give what a new fit would", {
  direct <- wf_fit(potomac$peak_cfs, "gev", quantiles = 0.5, at = 4e5, per_year = 1, level = 0.8,
                   draws = 999)
  expect_identical(predict(flood, quantiles = 0.5, at = 4e5, level = 0.8), predict(direct))
  expect_identical(confint(flood, "xi", level = 0.8), confint(direct, 1, level = 0.8))
  expect_match(predict(direct)$quantity[4], "return period of 400000, years")
  expect_true(all(is.finite(confint(wf_fit(potomac$peak_cfs, "gev", draws = 0, side = "upper")))))
  expect_refusal(predict(wf_fit(precip, "normal", draws = 0)), "name the figures")
})

test_that("a fit prints and plots", {
  expect_output(print(flood), "gev fitted to peak_cfs: 106 values.*upper 100-year level +40")
  expect_output(print(summary(flood)), "mean.*Use the corrected values.*`wf_rank`")
  expect_output(print(quietly(wf_fit(light$speed_km_s, "normal"))), "loc +299852")
  expect_equal(drawn(plot(flood, main = "Potomac", ylab = "cfs"))$qq$observed,
               sort(potomac$peak_cfs))
  expect_equal(drawn(plot(flood, c("weibull", "survival")))$life$observed, sort(potomac$peak_cfs))
  expect_refusal(plot(flood, "pie"), "`which`")
})

test_that("a fit survives saveRDS, and its figures survive JSON", {
  file <- tempfile()
  saveRDS(flood, file)
  expect_identical(predict(readRDS(file), quantiles = 0.9), predict(flood, quantiles = 0.9))
  wf_save(flood, file)
  expect_identical(as.data.frame(wf_load(file)), as.data.frame(flood))
  expect_refusal(predict(wf_load(file), quantiles = 0.9), "holds no data")
  writeLines("{", file)
  expect_refusal(wf_load(file), "damaged")
  expect_refusal(wf_load(tempfile()), "no file")
})

test_that("a ranking holds fits, and figures across them", {
  ranking <- wf_rank(peak_cfs ~ 1, c("gev", "normal", "lognormal2", "cauchy"), potomac,
                     quantiles = 0.99, draws = 999)
  expect_identical(coef(ranking$fits$gev), coef(flood))
  expect_named(ranking$errors, "cauchy")
  table <- as.data.frame(ranking)
  expect_identical(is.na(table$weight), table$p_value <= 0.05)
  expect_identical(table$quantile_0.99_upper[table$family == "gev"], flood$quantiles$upper)
  expect_identical(predict(ranking, return_periods = 100)$upper, predict(ranking)$upper)
  expect_identical(predict(ranking$fits$gev, return_periods = 100)$upper, flood$quantiles$upper)
  expect_identical(quantile(ranking, 0.99, corrected = TRUE), c("99%" = predict(ranking)$corrected))
  expect_no_match(capture_output(print(ranking)), "AIC|NA")
  expect_output(print(ranking), "across families.*Recommended: lognormal2")
  expect_output(print(summary(ranking)), "Not fitted: cauchy")
  drawn(plot(ranking))
})

test_that("a ranking may recommend nothing", {
  ranking <- quietly(wf_rank(faithful$eruptions, c("normal", "gumbel"), draws = 199))
  expect_output(print(ranking), "Recommended: none")
  expect_refusal(predict(ranking), "no figures across families")
})
