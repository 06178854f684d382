# The way into the C++ library, and its errors, warnings and options.

refuse <- function(...) {
  stop(errorCondition(paste0(...), class = "wasserfit_error"))
}

# The library's sentences name its functions without our prefix, and count from 0.
in_r_words <- function(text) {
  indices <- regexpr("(?<=at index )[0-9]+", text, perl = TRUE)
  regmatches(text, indices) <- sprintf("%.0f", as.double(regmatches(text, indices)) + 1)
  gsub("`(fit|rank|regress)`", "`wf_\\1`", text)
}

run <- function(job, ...) {
  reply <- .Call(C_run, job, c(list(), ...))
  if (!is.null(reply[["error"]])) {
    refuse(in_r_words(reply[["error"]]))
  }
  reply[["value"]]
}

signal_warnings <- function(warnings) {
  for (i in seq_len(NROW(warnings))) {
    code <- warnings$code[i]
    warning(warningCondition(
      sprintf("%s (%s)", in_r_words(warnings$message[i]), code),
      code = code, class = c(paste0("wasserfit_", code), "wasserfit_warning")
    ))
  }
}

compact <- function(items) items[lengths(items) > 0]

is_named <- function(items) sum(nzchar(names(items))) == length(items)

one_text <- function(value, name) {
  if (!(is.character(value) || is.factor(value)) || length(value) != 1 || is.na(value)) {
    refuse("`", name, "` must be one string")
  }
  as.character(value)
}

one_number <- function(value, name) {
  if (!is.numeric(value) || length(value) != 1 || is.na(value)) {
    refuse("`", name, "` must be one number")
  }
  as.double(value)
}

one_whole <- function(value, name, most = 2^53) {
  value <- one_number(value, name)
  if (value < 0 || value > most || value != round(value)) {
    refuse("`", name, "` must be a whole number from 0 to ", format(most, scientific = FALSE))
  }
  value
}

one_flag <- function(value, name) {
  if (!isTRUE(value) && !isFALSE(value)) {
    refuse("`", name, "` must be TRUE or FALSE")
  }
  value
}

one_family <- function(family) {
  if (missing(family)) {
    refuse("name a family, as in `family = \"gev\"`; `wf_families()` lists them")
  }
  one_text(family, "family")
}

# Checks a value that may be left out.
optional <- function(check, value, name) if (!is.null(value)) check(value, name)

# The library's defaults, by name.
defaults_of <- function(...) do.call(c, unname(run("options")[c(...)]))

# Puts an option in the shape of its default. The library judges the values.
shaped_option <- function(value, name, default) {
  if (name == "threads") {
    return(one_whole(value, name, most = 2^16))
  }
  if (!is.vector(value) || anyNA(value, recursive = TRUE) || any(lengths(value) != 1)) {
    refuse("`", name, "` must be a plain vector without NA")
  }
  if (is.list(default) || length(value) > 1) {
    as.list(if (is.null(names(default))) unname(value) else value)
  } else {
    value[[1]]
  }
}

# The `others` are allowed, and left out.
checked_options <- function(given, defaults, others = character()) {
  if (!is_named(given) || anyDuplicated(names(given))) {
    refuse("each option needs its name, once, as in `level = 0.9`")
  }
  known <- c(names(defaults), others, "threads")
  for (name in setdiff(names(given), known)) {
    refuse("there is no option `", name, "` here; choose from ", toString(known))
  }
  given <- compact(given[!names(given) %in% others])
  Map(shaped_option, given, names(given), defaults[names(given)])
}
