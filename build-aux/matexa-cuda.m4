# Sets NVCC, CUDA_CPPFLAGS, CUDA_LIBDIR and CUDA_ARCH_FLAGS, or says why not in cuda_missing.
AC_DEFUN([MATEXA_FIND_CUDA], [
  AS_CASE([$with_cuda],
    [yes|auto], [cuda_path="${CUDA_HOME:+$CUDA_HOME/bin:}$PATH:/usr/local/cuda/bin:/opt/cuda/bin"],
    [cuda_path=$with_cuda/bin])
  AC_PATH_PROG([cuda_nvcc], [nvcc], [], [$cuda_path])
  AS_IF([test -z "$cuda_nvcc"], [cuda_missing="nvcc was not found"], [
    : ${NVCC:=$cuda_nvcc}
    cuda_root=$(dirname "$(dirname "$cuda_nvcc")")
    AS_IF([test ! -f "$cuda_root/include/cuda_runtime_api.h"],
      [cuda_root=$(dirname "$(dirname "$(readlink -f "$cuda_nvcc")")")])
    AS_IF([test "$cuda_root" != /usr], [CUDA_CPPFLAGS="-isystem $cuda_root/include"])
    for CUDA_LIBDIR in "$cuda_root/lib64" "$cuda_root/lib/$host_cpu-linux-gnu" "$cuda_root/lib"; do
      test -f "$CUDA_LIBDIR/libcudart_static.a" && break
    done

    dnl 90a is the same hardware as 90, with its warpgroup products allowed.
    for cuda_arch in $(echo "$with_cuda_arch" | tr , ' '); do
      AS_CASE([$cuda_arch],
        [compute_*], [cuda_code="arch=$cuda_arch,code=$cuda_arch"],
        [90], [cuda_code="arch=compute_90a,code=sm_90a"],
        [cuda_code="arch=compute_$cuda_arch,code=sm_$cuda_arch"])
      CUDA_ARCH_FLAGS="$CUDA_ARCH_FLAGS -gencode=$cuda_code"
    done

    AC_MSG_CHECKING([whether nvcc compiles for $with_cuda_arch])
    echo '__global__ void kernel() {}' >conftest.cu
    dnl A toolkit refuses a host compiler that is newer than itself, so older ones are tried too.
    cuda_compiles=no
    for cuda_host in '' g++-15 g++-14 g++-13 g++-12; do
      cuda_command="$NVCC${cuda_host:+ -ccbin $cuda_host}"
      AS_IF([$cuda_command -std=c++20 $CUDA_ARCH_FLAGS $NVCCFLAGS -c conftest.cu \
          >&AS_MESSAGE_LOG_FD 2>&1],
        [NVCC=$cuda_command cuda_compiles="yes${cuda_host:+, with $cuda_host}"; break])
    done
    AC_MSG_RESULT([$cuda_compiles])
    AS_IF([test "$cuda_compiles" = no],
      [cuda_missing="nvcc cannot compile for $with_cuda_arch, or accepts no g++ here; see config.log"])

    matexa_CPPFLAGS=$CPPFLAGS matexa_LDFLAGS=$LDFLAGS
    CPPFLAGS="$CUDA_CPPFLAGS $CPPFLAGS"
    LDFLAGS="-L$CUDA_LIBDIR -Wl,-rpath-link,$CUDA_LIBDIR $LDFLAGS"
    AC_CHECK_HEADER([cublas_v2.h], [], [cuda_missing="cublas_v2.h was not found"])
    AC_CHECK_LIB([cublas], [cublasDgemm_v2_64], [:],
      [cuda_missing="cuBLAS 12 or later was not found in $CUDA_LIBDIR"])
    CPPFLAGS=$matexa_CPPFLAGS LDFLAGS=$matexa_LDFLAGS
  ])
])

# Handles the CUDA options, and sets the conditional HAVE_CUDA and cuda_summary.
AC_DEFUN([MATEXA_CUDA], [
  AC_ARG_WITH([cuda],
    [AS_HELP_STRING([--with-cuda@<:@=DIR@:>@],
      [require the CUDA toolkit, in DIR if given; by default it is used if found])],
    [], [with_cuda=auto])
  dnl No PTX for 90: that code uses more shared memory than later GPUs have.
  AC_ARG_WITH([cuda-arch],
    [AS_HELP_STRING([--with-cuda-arch=LIST],
      [NN for machine code, compute_NN for PTX @<:@80,90,compute_75,compute_80@:>@])],
    [], [with_cuda_arch=80,90,compute_75,compute_80])
  AC_ARG_VAR([NVCC], [CUDA compiler command])
  AC_ARG_VAR([NVCCFLAGS], [CUDA compiler flags])
  : ${NVCCFLAGS="-O3"}

  cuda_missing=
  AS_IF([test "x$with_cuda" = xno], [cuda_missing="--without-cuda"], [MATEXA_FIND_CUDA])
  AS_IF([test -z "$cuda_missing"], [cuda_summary="$cuda_root, for $with_cuda_arch"],
    [test "x$with_cuda" = xno || test "x$with_cuda" = xauto], [cuda_summary="no ($cuda_missing)"],
    [AC_MSG_ERROR([CUDA was asked for, but $cuda_missing])])

  AM_CONDITIONAL([HAVE_CUDA], [test -z "$cuda_missing"])
  AC_SUBST([CUDA_CPPFLAGS])
  AC_SUBST([CUDA_LIBDIR])
  AC_SUBST([CUDA_ARCH_FLAGS])
])
