#!/bin/sh
# The installed headers compile as C99 to C23, and as C++11 to C++23.
# shellcheck source=tests/files/common.sh
. "${srcdir:-.}/tests/files/common.sh"

need c++
use_stage
for standard in c99 c11 c2x c++11 c++23; do
    for header in matexa.h matexa_io.h; do
        # shellcheck disable=SC2046
        echo "#include <$header>" | cc -x "${standard%??}" -std=$standard -pedantic -Wall -Wextra \
            -Werror -fsyntax-only $(pkg-config --cflags matexa) -
    done
done
