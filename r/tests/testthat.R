library(testthat)
library(wasserfit)

test_check("wasserfit")
