cmake_minimum_required(VERSION 4.4)
project(particles C)

find_package(devk REQUIRED)
devk_add_kernels(kernels SOURCES fall.c ARCHS sm_80 gfx942 spirv cpu)

add_executable(particles main.c)
target_link_libraries(particles PRIVATE kernels)
