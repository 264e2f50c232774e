cmake_minimum_required(VERSION 3.16)
project(example C)

find_package(alamat REQUIRED)

add_executable(example example.c)
target_link_libraries(example alamat::alamat)

add_executable(example_static example.c)
target_link_libraries(example_static alamat::static)
