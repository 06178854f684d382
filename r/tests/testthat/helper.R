example_table <- function(name) read.csv(system.file("extdata", name, package = "wasserfit"))
potomac <- example_table("potomac.csv")
light <- example_table("michelson.csv")

expect_refusal <- function(code, pattern) {
  testthat::expect_error(code, pattern, class = "wasserfit_error")
}

quietly <- function(code) suppressWarnings(code, classes = "wasserfit_warning")

seeded <- function(seed, code) {
  set.seed(seed)
  code
}

# Draws on a device that keeps nothing, and gives what `code` does.
drawn <- function(code) {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  testthat::expect_silent(code)
}
