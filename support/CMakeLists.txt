add_library(devk_support STATIC
  arena.c
  diagnostics.c
  file.c
  kernel.c
  map.c
  task.c
  text.c
)
target_include_directories(devk_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(devk_support PUBLIC Threads::Threads)
