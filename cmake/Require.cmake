# Dependencies are never downloaded. When one is missing, these name the package that has it.

function(wasserfit_missing what debian_package)
  message(FATAL_ERROR "wasserfit needs ${what}. On Debian or Ubuntu, install ${debian_package}; "
                      "docs/install.md names the packages of other systems.")
endfunction()

macro(wasserfit_require package debian_package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    wasserfit_missing(${package} ${debian_package})
  endif()
endmacro()
