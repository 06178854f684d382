# Dependencies are never downloaded. These collect the missing ones, to name them all at once.

function(wasserfit_missing what debian_package)
  set_property(GLOBAL APPEND PROPERTY wasserfit_missing_names ${what})
  set_property(GLOBAL APPEND PROPERTY wasserfit_missing_packages ${debian_package})
endfunction()

macro(wasserfit_require package debian_package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    wasserfit_missing(${package} ${debian_package})
  endif()
endmacro()

function(wasserfit_stop_if_missing)
  foreach(kind names packages)
    get_property(${kind} GLOBAL PROPERTY wasserfit_missing_${kind})
    list(REMOVE_DUPLICATES ${kind})
  endforeach()
  if(names)
    list(JOIN names ", " names)
    list(JOIN packages " " packages)
    # An indented line is not wrapped, so it can be copied.
    message(FATAL_ERROR "wasserfit needs ${names}. On Debian or Ubuntu:\n"
                        "  apt-get install ${packages}\n"
                        "docs/install.md names the packages of other systems.")
  endif()
endfunction()
