add_library(devk_support STATIC
  arena.c
  diagnostics.c
  digest.c
  element.c
  file.c
  kernel.c
  lookups.c
  map.c
  task.c
  text.c
  toolkit.c
)
target_include_directories(devk_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(devk_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIRS})
target_link_libraries(devk_support PUBLIC Threads::Threads)
