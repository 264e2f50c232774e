cmake_minimum_required(VERSION 3.16)
project(alamat_tests CXX)

find_package(alamat 0.1 REQUIRED)
find_package(GTest REQUIRED)

# Warnings in alamat's own headers must show.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror)
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all CACHE STRING "Empty it to run under Valgrind")

add_executable(parser_test parser_test.cpp)
target_link_libraries(parser_test alamat::alamat GTest::gtest_main)
target_compile_definitions(parser_test PRIVATE PACKS="${alamat_PACKS_DIR}")

add_executable(conformance conformance.cpp)
target_link_libraries(conformance alamat::alamat)
target_compile_features(conformance PRIVATE cxx_std_20)

foreach(target parser_test conformance)
  target_compile_options(${target} PRIVATE ${SANITIZERS})
  target_link_options(${target} PRIVATE ${SANITIZERS})
endforeach()
