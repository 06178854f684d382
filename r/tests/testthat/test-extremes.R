date <- seq(as.Date("1990-01-01"), as.Date("2019-12-31"), by = "day")
daily <- data.frame(date, rain = seeded(1, rexp(length(date))))
maxima <- c(tapply(daily$rain, format(date, "%Y"), max))

test_that("annual maxima are those of tapply, for every kind of time", {
  midnights <- as.POSIXct(format(date), tz = "Australia/Sydney")
  for (time in list(date, format(date), format(date, "%d/%m/%Y"), midnights)) {
    taken <- as.data.frame(wf_extremes(daily$rain, time, block = "year"))
    expect_identical(taken$value, unname(maxima))
    expect_identical(taken$time, time[match(maxima, daily$rain)])
  }
  new_year <- wf_extremes(as.double(format(date, "%j") == "001"), midnights, block = "year")
  expect_identical(new_year$extremes$year, as.double(format(new_year$extremes$time, "%Y")))
})

test_that("hours that cross summer time are not repeated", {
  hours <- as.POSIXct("2020-01-01", tz = "Europe/Berlin") + 3600 * (0:8783)
  taken <- wf_extremes(seq_along(hours), hours, block = "year")
  expect_identical(unlist(taken$extremes[c("value", "coverage")]), c(value = 8784, coverage = 1))
})

test_that("a time series has its own calendar", {
  taken <- wf_extremes(nottem, block = "year", tail = "lower")
  expect_identical(taken$extremes$value, apply(matrix(nottem, 12), 2, min))
  expect_refusal(wf_extremes(ts(1:30, frequency = 7), block = "year"), "no calendar")
})

test_that("a fit of extremes counts years", {
  taken <- wf_extremes(rain ~ date, daily, block = "year")
  expect_output(print(taken), "rain \\(annual maxima\\): 30 values")
  drawn(plot(taken))
  expect_refusal(plot(taken, "thresholds"), "for peaks")
  expect_equal(
    predict(wf_fit(taken, "gumbel", return_periods = 50)),
    predict(wf_fit(maxima, "gumbel", return_periods = 50, per_year = 1))
  )
  expect_refusal(wf_fit(taken, "gumbel", tail = "lower"), "wf_extremes")
  expect_refusal(wf_fit(taken, "gumbel", counts = maxima), "take no `counts`")
})

test_that("peaks keep their threshold and rate", {
  apart <- as.difftime(3, units = "days")
  peaks <- wf_extremes(daily$rain, date, threshold = 5, separation = apart)
  events <- 1 + sum(diff(which(daily$rain > 5)) > 3)
  fit <- wf_fit(peaks, "gpd", draws = 0)
  expect_identical(c(fit$n, coef(fit)[["loc"]]), c(events, 5))
  expect_equal(fit$per_year, events / 30, tolerance = 1e-3)
  expect_identical(predict(fit, return_periods = 10)$quantity, "upper 10-year level")
  scan <- drawn(plot(peaks, "thresholds", return_period = 10))
  expect_identical(c(scan$peaks[scan$threshold == 5], scan$period), c(events, 10))
  expect_refusal(wf_extremes(daily$rain, date, threshold = 5, separation = 3), "needs its unit")
})

test_that("bad times are refused", {
  expect_refusal(wf_extremes(1:3, date[c(1, 2, 2)], block = "year"), "1990-01-02")
  expect_refusal(wf_extremes(1:3, date[1:2], block = "year"), "time")
  expect_refusal(wf_extremes(1:3, as.POSIXct(date[c(1, NA, 3)]), block = "year"), "time")
})

test_that("a stray reading leaves daily values in their own days", {
  days <- seq(as.Date("1990-10-01"), as.Date("1993-09-30"), by = "day")
  flow <- ifelse(format(days, "%m-%d") == "10-01", as.double(format(days, "%Y")), 0)
  time <- as.POSIXct(c(paste(days, "00:00"), "1991-01-15 12:00"), tz = "America/New_York")
  peaks <- wf_extremes(c(flow, 0), time, block = "year", year_start = 10)
  expect_equal(peaks$extremes$value, 1990:1992)
  spelled <- wf_extremes(flow, as.integer(format(days, "%Y%m%d")), block = "year", year_start = 10)
  expect_equal(spelled$extremes$value, 1990:1992)
})
