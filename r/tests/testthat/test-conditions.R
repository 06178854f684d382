test_that("bad data are refused with the cause", {
  expect_refusal(wf_fit(factor(c(10, 20, 40)), "normal"), "must be numbers, not factor")
  expect_refusal(wf_fit(c("<0.5", "1"), "normal"), "wf_sample")
  expect_refusal(wf_fit(as.difftime(1:9, units = "days"), "normal"), "choose its unit")
  expect_refusal(wf_fit(potomac, "gev"), "several columns")
  expect_refusal(wf_fit(matrix(1:20, 10), "gev"), "several columns")
  expect_refusal(wf_fit(potomac$nothing, "gev"), "NULL")
  expect_refusal(wf_fit(peek ~ 1, "gev", potomac), "no column `peek`; choose from year")
  expect_refusal(wf_fit(peak_cfs ~ year, "gev", potomac), "wf_regress")
  expect_refusal(wf_fit(c(1, 2, Inf), "normal"), "finite")
  expect_refusal(wf_fit(numeric(), "normal"), "no value")
  expect_refusal(wf_fit(1:9, "normal", counts = 1:3), "3 values for 9 rows")
  expect_refusal(wf_fit(1:9, "normal", censored = 1:9), "TRUE or FALSE")
})

test_that("bad options are refused with the cause", {
  for (fitter in list(wf_fit, wf_fit_many, wf_regress)) {
    expect_refusal(fitter(cbind(precip)), "name a family")
  }
  expect_refusal(wf_fit(precip, "gumble"), "gumbel")
  expect_refusal(wf_fit(precip, "gev", quantile = 0.9), "no option `quantile`.*quantiles")
  expect_refusal(wf_fit(precip, "gev", NULL, 0.9), "needs its name")
  expect_refusal(wf_fit(precip, "gev", log = NA), "`log`")
  expect_refusal(wf_fit(precip, "gev", level = "high"), "`level`")
  expect_refusal(wf_fit(precip, "gev", level = c(0.9, 0.95)), "`level`")
  expect_refusal(wf_fit(precip, "gev", fixed = 0), "`fixed`")
  expect_refusal(wf_fit(precip, "gev", draws = -1), "`draws`")
  expect_refusal(wf_fit(precip, "gev", threads = 1.5), "`threads`")
})

test_that("a warning has a class for its code", {
  seen <- character()
  fit <- withCallingHandlers(wf_fit(c(1:30, 500), "normal"), wasserfit_warning = function(warning) {
    seen <<- c(seen, class(warning)[1])
    invokeRestart("muffleWarning")
  })
  expect_true("wasserfit_outlier" %in% seen)
  expect_identical(seen, paste0("wasserfit_", fit$warnings$code))
})

test_that("an interrupt ends a job that would take hours, and the next one runs", {
  series <- seeded(1, matrix(rgamma(50 * 20000, 3), 50))
  outcome <- tryCatch({
    system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
    wf_fit_many(series, "johnsonsu", draws = 200000)
  }, interrupt = function(condition) "interrupted")
  expect_identical(outcome, "interrupted")
  expect_equal(wf_distance(1:3, 2:4), 1)
})

test_that("neither threads nor R's seed change a figure, and that seed is left alone", {
  one <- seeded(1, wf_fit(precip, "normal", threads = 1))
  expect_identical(runif(1), seeded(1, runif(1)))
  expect_identical(seeded(2, wf_fit(precip, "normal", threads = 3))$params, one$params)
})

test_that("no name of R's own packages is masked", {
  own <- c("base", "stats", "utils", "graphics", "grDevices", "methods")
  taken <- unlist(lapply(own, getNamespaceExports))
  expect_length(intersect(getNamespaceExports("wasserfit"), taken), 0)
})
