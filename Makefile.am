# One non-recursive build. Each folder's local.am appends to the lists declared here.

ACLOCAL_AMFLAGS = -I build-aux

AM_CPPFLAGS = -I$(srcdir) -I$(srcdir)/include -D_GNU_SOURCE
AM_CFLAGS = -std=c23 -pthread -fvisibility=hidden -fno-math-errno -fopenmp-simd -Wall -Wextra
# The nvcc of CUDA 13.0 has no later standard.
AM_NVCCFLAGS = -std=c++20 $(CUDA_ARCH_FLAGS) \
  --compiler-options=-fPIC,-fvisibility=hidden,-Wall,-Wextra
if WERROR
AM_CFLAGS += -Werror
AM_NVCCFLAGS += --Werror=all-warnings
endif
if HAVE_X86_SIMD
AM_CPPFLAGS += -DHAVE_X86_SIMD=1
endif
if HAVE_CUDA
AM_CPPFLAGS += -DHAVE_CUDA=1
endif

include_HEADERS = include/matexa.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = matexa.pc

bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = LICENSE README.md doc pyproject.toml quickstart

# The main library. Thread-exit handlers and worker threads run its code, so it is never unloaded.
lib_LTLIBRARIES = libmatexa.la
libmatexa_la_SOURCES =
libmatexa_la_CPPFLAGS = $(AM_CPPFLAGS) $(BLAS_CFLAGS)
libmatexa_la_LIBADD = libexpm.la libsimd_baseline.la $(BLAS_LIBS)
libmatexa_la_LDFLAGS = -version-info 0:0:0 -Wl,-z,nodelete -export-symbols-regex '^matexa_'

# The exponential's algorithm, which both the main library and the CUDA module hold.
noinst_LTLIBRARIES = libexpm.la
libexpm_la_SOURCES =

# simd_sources are compiled once per instruction set, which SIMD_LEVEL names.
simd_sources =
# Clang warns of each loop hint that it cannot follow, which costs speed at most.
SIMD_CFLAGS = $(AM_CFLAGS) $(BLAS_CFLAGS) -ftree-vectorize -ffp-contract=fast -fno-trapping-math -Wno-pass-failed
AVX2_CFLAGS = -mavx2 -mfma
AVX512_CFLAGS = $(AVX2_CFLAGS) -mavx512f -mavx512dq -mavx512vl -mavx512bw -mprefer-vector-width=512
noinst_LTLIBRARIES += libsimd_baseline.la
libsimd_baseline_la_SOURCES = $(simd_sources)
libsimd_baseline_la_CFLAGS = $(SIMD_CFLAGS) -DSIMD_LEVEL=SIMD_BASELINE
if HAVE_X86_SIMD
noinst_LTLIBRARIES += libsimd_avx2.la libsimd_avx512.la
libmatexa_la_LIBADD += libsimd_avx2.la libsimd_avx512.la
libsimd_avx2_la_SOURCES = $(simd_sources)
libsimd_avx2_la_CFLAGS = $(SIMD_CFLAGS) -DSIMD_LEVEL=SIMD_AVX2 $(AVX2_CFLAGS)
libsimd_avx512_la_SOURCES = $(simd_sources)
libsimd_avx512_la_CFLAGS = $(SIMD_CFLAGS) -DSIMD_LEVEL=SIMD_AVX512 $(AVX512_CFLAGS)
endif

# The CUDA module, which the main library loads at run time.
cuda_sources =
CUDA_LDFLAGS = -L$(CUDA_LIBDIR) -R$(CUDA_LIBDIR)
# Folders, each followed by a colon, where the module looks for cuBLAS before the toolkit's.
CUBLAS_FOLDERS =
# The C compiler finds -lstdc++ only if its own C++ compiler is installed too.
CUDA_LIBS = -lcublas -lcudart_static -l:libstdc++.so.6 -ldl -lrt -lpthread
if HAVE_CUDA
pkglib_LTLIBRARIES = matexa-cuda.la
matexa_cuda_la_SOURCES = $(cuda_sources)
matexa_cuda_la_CPPFLAGS = $(AM_CPPFLAGS) $(CUDA_CPPFLAGS)
matexa_cuda_la_LDFLAGS = -module -avoid-version -shared -Wl,-z,defs -Wl,--exclude-libs,ALL \
  -L$(CUDA_LIBDIR) '-Wl,-rpath,$(CUBLAS_FOLDERS)$(CUDA_LIBDIR)'
matexa_cuda_la_LIBADD = libexpm.la $(CUDA_LIBS)
endif

# -prefer-non-pic withholds libtool's bare -fPIC, which nvcc rejects.
.cu.lo:
	$(AM_V_GEN)$(LIBTOOL) $(AM_V_lt) --tag=CC --mode=compile $(NVCC) -prefer-non-pic \
	  $(AM_CPPFLAGS) $(AM_NVCCFLAGS) $(NVCCFLAGS) -MMD -MP -MT $@ -MF $@.d -c -o $@ $<
cuda_dependencies = $(wildcard */*.lo.d */*/*.lo.d)
-include $(cuda_dependencies)
CLEANFILES += $(cuda_dependencies)

include core/local.am
include core/expm/local.am
include core/family/local.am
include core/files/local.am
include backend-cpu/local.am
include backend-cpu/expm/local.am
include backend-cuda/local.am
include backend-cuda/large/local.am
include backend-cuda/fused/local.am
include backend-cuda/series/local.am
include backend-mpi/local.am
include tests/local.am
include tests/products/local.am
include tests/cuda-sim/local.am
include tests/family/local.am
include tests/files/local.am
include tests/embedding/local.am
include tests/mpi/local.am
include cli/local.am
include cmake/local.am
include compat/local.am
include examples/local.am
include bench/local.am
include python/local.am
include tests/python/local.am
