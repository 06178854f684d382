include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/wasserfit)
install(TARGETS wasserfit EXPORT wasserfit-targets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/wasserfit TYPE INCLUDE)
install(FILES LICENSE README.md THIRD-PARTY-NOTICES TYPE DOC)
install(EXPORT wasserfit-targets NAMESPACE wasserfit:: DESTINATION ${config_dir})
write_basic_package_version_file(wasserfit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/wasserfit-config.cmake
              ${PROJECT_BINARY_DIR}/wasserfit-config-version.cmake DESTINATION ${config_dir})
if(TARGET wasserfit_cli)
  install(TARGETS wasserfit_cli)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The wasserfit authors")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libhwy-dev) # Programs that link the static library need it.
  include(CPack)
endif()
