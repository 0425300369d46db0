# What other projects see: the devk:: targets, an installation that can be moved, and packages.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/DevkKernels.cmake)

set(targets devk devk_runtime devk-cli devk-worker)
set(public_names devk runtime cli worker)
foreach(target name IN ZIP_LISTS targets public_names)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(name MATCHES "cli|worker")
    add_executable(devk::${name} ALIAS ${target})
  else()
    add_library(devk::${name} ALIAS ${target})
  endif()
endforeach()

if(NOT DEVK_INSTALL)
  return()
endif()

# One search path serves the build folder and the installation. CMake would otherwise pad the first
# with an empty entry, which means the working folder.
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(devk-cli PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_lib};$ORIGIN/../lib")
set_target_properties(devk-cli devk-worker devk_attr PROPERTIES
                      BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)

set(data ${CMAKE_INSTALL_LIBDIR}/devk)
install(TARGETS devk_runtime EXPORT devk LIBRARY COMPONENT runtime NAMELINK_COMPONENT Unspecified
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS devk devk-cli EXPORT devk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS devk-worker EXPORT devk DESTINATION ${data})
install(TARGETS devk_attr DESTINATION ${data})
install(DIRECTORY ${DEVK_DATA_DIR}/ DESTINATION ${data}
        PATTERN devk-worker EXCLUDE PATTERN devk-attr.so EXCLUDE)
install(DIRECTORY include/devk TYPE INCLUDE)
install(DIRECTORY docs/ examples TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES CHANGELOG.md TYPE DOC)
install(FILES LICENSE NOTICE TYPE DOC COMPONENT runtime)

set(scripts driver/cli/completion)
set(share ${CMAKE_INSTALL_DATAROOTDIR})
install(FILES ${scripts}/devk.bash DESTINATION ${share}/bash-completion/completions RENAME devk)
install(FILES ${scripts}/_devk DESTINATION ${share}/zsh/vendor-completions)
install(FILES ${scripts}/devk.fish DESTINATION ${share}/fish/vendor_completions.d)

find_program(DEVK_HELP2MAN help2man REQUIRED)
set(additions ${PROJECT_SOURCE_DIR}/driver/cli/manual.h2m)
add_custom_command(
  OUTPUT devk.1
  COMMAND ${DEVK_HELP2MAN} --no-info --include=${additions} --output=devk.1 $<TARGET_FILE:devk-cli>
  DEPENDS devk-cli ${additions}
  VERBATIM)
add_custom_target(devk_manual ALL DEPENDS devk.1)
install(FILES ${PROJECT_BINARY_DIR}/devk.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/devk)
write_basic_package_version_file(devk-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT devk FILE devk-targets.cmake NAMESPACE devk:: DESTINATION ${package})
install(FILES cmake/devk-config.cmake cmake/DevkKernels.cmake
              ${PROJECT_BINARY_DIR}/devk-config-version.cmake DESTINATION ${package})

function(devk_pkg_config library description)
  file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
  configure_file(cmake/library.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
devk_pkg_config(devk "Compiles annotated C to code for GPUs")
devk_pkg_config(devk-runtime "Loads and launches the kernels that devk compiled")

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_VENDOR "The devk project")
  set(CPACK_PACKAGE_CONTACT "The devk project" CACHE STRING "The maintainer that packages name")
  set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiler from annotated C to PTX, AMDGPU and SPIR-V")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It needs neither a vendor's toolkit nor a GPU.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(depends
    libclang-common-${LLVM_VERSION_MAJOR}-dev # headers that kernels include, such as <stddef.h>
    libclang-rt-${LLVM_VERSION_MAJOR}-dev     # linked into code for the cpu
    # A later one may import more than the small libLLVM has.
    "libclang1-${LLVM_VERSION_MAJOR} (<< 1:${LLVM_PACKAGE_VERSION}.1)"
  )
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS ocl-icd-libopencl1)
  include(CPack)
endif()
