# devk_add_kernels(NAME SOURCES file... [ARCHS arch...] [INCLUDE_DIRECTORIES folder...]
#                  [DEFINITIONS name[=value]...] [OPTIONS option...])
#
# Compiles the sources into NAME.h, and defines the library NAME. A target that links it can
# include that header, and gets devk's runtime.

block(SCOPE_FOR POLICIES)
cmake_policy(VERSION 4.4)

# Appends each item that follows to the list `out`, behind `flag`. An item may be a generator
# expression that gives a list, or nothing.
function(_devk_append_flags out flag)
  foreach(item IN LISTS ARGN)
    if(item MATCHES "\\$<")
      list(APPEND ${out} "$<LIST:TRANSFORM,$<FILTER:${item},INCLUDE,.>,PREPEND,${flag}>")
    else()
      list(APPEND ${out} "${flag}${item}")
    endif()
  endforeach()
  return(PROPAGATE ${out})
endfunction()

function(_devk_make_absolute paths)
  set(absolute "")
  foreach(path IN LISTS ${paths})
    if(NOT path MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH path NORMALIZE)
    endif()
    list(APPEND absolute "${path}")
  endforeach()
  set(${paths} "${absolute}" PARENT_SCOPE)
endfunction()

function(devk_add_kernels name)
  cmake_parse_arguments(PARSE_ARGN arg "" "" "SOURCES;ARCHS;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "Usage: devk_add_kernels(NAME SOURCES file... [ARCHS arch...] "
                        "[INCLUDE_DIRECTORIES folder...] [DEFINITIONS name...] [OPTIONS option...])")
  endif()
  if(NOT arg_ARCHS)
    set(arg_ARCHS sm_75 cpu)
  endif()
  list(JOIN arg_ARCHS "," archs)
  _devk_make_absolute(arg_SOURCES)
  _devk_make_absolute(arg_INCLUDE_DIRECTORIES)

  # With these, the output does not depend on where the project lies.
  set(flags "-ffile-prefix-map=${CMAKE_SOURCE_DIR}/=" "-ffile-prefix-map=${CMAKE_BINARY_DIR}/=")
  _devk_append_flags(flags -I ${arg_INCLUDE_DIRECTORIES})
  _devk_append_flags(flags -D ${arg_DEFINITIONS})

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.devk")
  set(header "${folder}/${name}.h")
  add_custom_command(
    OUTPUT "${header}"
    COMMAND ${CMAKE_COMMAND} -E make_directory "${folder}"
    COMMAND devk::cli ${arg_SOURCES} --arch ${archs} ${flags} ${arg_OPTIONS} -o "${header}" -MD
    DEPENDS ${arg_SOURCES} devk::cli devk::devk devk::worker
    DEPFILE "${folder}/${name}.d"
    COMMENT "Compiling the kernels of ${name} for ${archs}"
    CODEGEN COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${name}_header DEPENDS "${header}")

  # The header includes those of the project's that define its parameters' types.
  list(TRANSFORM arg_SOURCES REPLACE "/[^/]*$" "" OUTPUT_VARIABLE source_folders)
  list(FILTER source_folders EXCLUDE REGEX "\\$<")
  add_library(${name} INTERFACE)
  add_dependencies(${name} ${name}_header)
  target_include_directories(${name} INTERFACE
                             "${folder}" ${arg_INCLUDE_DIRECTORIES} ${source_folders})
  target_link_libraries(${name} INTERFACE devk::runtime)
endfunction()

endblock()
