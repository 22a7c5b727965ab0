#!/bin/sh
# A CMake project outside the tree finds the installed package, away from its prefix.
# shellcheck source=tests/files/common.sh
. "${srcdir:-.}/tests/files/common.sh"

need cmake
echo 'cmake_minimum_required(VERSION 4.4)' >version.cmake
cmake -P version.cmake || skip 'CMake is older than 4.4.'
use_stage
cp "$source/examples/first.c" "$source/examples/CMakeLists.txt" .
CFLAGS=$SANITIZER_FLAGS cmake -S . -B built -DCMAKE_PREFIX_PATH="$stage_libdir/cmake"
cmake --build built
expect "$rotation" built/first
