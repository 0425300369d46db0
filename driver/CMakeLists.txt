# What both ends of the socket need.
add_library(devk_protocol STATIC client.c options.c wire.c)
target_link_libraries(devk_protocol PUBLIC devk_support)

file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.c)
add_executable(devk-worker ${worker_sources})
target_link_libraries(devk-worker PRIVATE
  ${DEVK_MIMALLOC} devk_protocol $<LINK_LIBRARY:WHOLE_ARCHIVE,devk_folding> devk_codegen
  PkgConfig::JANSSON ${CMAKE_DL_LIBS}
)
target_compile_definitions(devk-worker PRIVATE DEVK_LIBCLANG="${DEVK_LIBCLANG}")
target_link_options(devk-worker PRIVATE -no-pie)
set_target_properties(devk-worker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${DEVK_DATA_DIR})
add_dependencies(devk-worker devk_attr devk_device)

add_library(devk SHARED cache.c compiler.c store.c)
target_include_directories(devk PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(devk PRIVATE devk_protocol ${CMAKE_DL_LIBS})
set_target_properties(devk PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
add_dependencies(devk devk-worker)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(devk-cli ${cli_sources})
target_link_libraries(devk-cli PRIVATE devk devk_runtime devk_support)
set_target_properties(devk-cli PROPERTIES OUTPUT_NAME devk)
