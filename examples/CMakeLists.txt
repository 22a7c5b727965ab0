# Builds the first example against an installed matexa.
cmake_minimum_required(VERSION 4.4)
project(first C)
find_package(matexa 0.1 REQUIRED)
add_executable(first first.c)
target_link_libraries(first PRIVATE matexa::matexa)
