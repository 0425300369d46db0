file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS *.c)
add_library(devk_runtime SHARED ${runtime_sources})
target_include_directories(devk_runtime PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(devk_runtime PRIVATE devk_support ${CMAKE_DL_LIBS})
set_target_properties(devk_runtime PROPERTIES
                      OUTPUT_NAME devk-runtime VERSION ${PROJECT_VERSION} SOVERSION 0)
