"""Contenders whose timing loop is in C: matexa, raw OpenBLAS, raw cuBLAS and a plain copy."""

import ctypes
import functools
import os
from ctypes import byref, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import inputs
import numpy as np
from contender import Contender
from inputs import Array
from rows import ARRAYS, OPERATIONS, TYPES, Row

BACKENDS = {"auto": 0, "cpu": 1, "gpu": 2, "host": 2}


class Job(ctypes.Structure):
    _fields_ = (
        *((name, c_int) for name in ("operation", "type", "transpose_a")),
        *((name, c_int64) for name in ("n", "batch", "a_step", "a_line")),
        *((name, c_void_p) for name in ("a", "b", "c", "state")),
    )


class Report(ctypes.Structure):
    _fields_ = (
        ("size", c_size_t),
        ("backend", c_int),
        *((name, c_char_p) for name in ("route", "fallback")),
        *((name, c_int) for name in ("scheme", "squarings", "products", "promoted")),
    )


@functools.cache
def module(name: str) -> ctypes.CDLL:
    """One of the modules that `make bench-build` makes; it also finds its libraries' symbols."""
    return ctypes.CDLL(str(Path(os.environ["MATEXA_BUILD"], "bench", ".libs", f"{name}.so")))


def text_of(function: Any, *arguments: Any) -> str:
    function.restype = c_char_p
    return str(function(*arguments).decode())


def check(status: int, what: str) -> None:
    if status != 0:
        raise RuntimeError(f"{what} gave status {status}")


class HostBuffer:
    """Pageable memory."""

    array: Array

    def fill(self, row: Row, seed: int) -> int:
        self.array = inputs.stored(row, inputs.whole_batch(row, seed))
        return int(self.array.ctypes.data)

    def poison(self, row: Row) -> int:
        self.array = np.full(row.batch * row.n**2, np.nan, inputs.DTYPES[row.type])
        return int(self.array.ctypes.data)

    def sample(self, row: Row) -> Array:
        return self.array.take(inputs.sample_indices(row))


class DeviceBuffer:
    """Device memory, which only grows, since allocation is slow."""

    def __init__(self) -> None:
        self.block = c_void_p()
        self.capacity = 0

    def reserve(self, row: Row) -> c_size_t:
        elements = row.batch * row.n * inputs.spacing(row)[1]
        size = elements * np.dtype(inputs.DTYPES[row.type]).itemsize
        if size > self.capacity:
            self.capacity = 0
            check(module("device").device_resize(byref(self.block), c_size_t(size)), "cudaMalloc")
            self.capacity = size
        return c_size_t(size)

    def fill(self, row: Row, seed: int) -> int:
        size = self.reserve(row)
        tile = inputs.stored(row, inputs.distinct_matrices(row, seed))
        source = (c_void_p(tile.ctypes.data), c_size_t(tile.nbytes))
        check(module("device").device_tile(self.block, size, *source), "cudaMemcpy")
        return self.block.value or 0

    def poison(self, row: Row) -> int:
        size = self.reserve(row)
        check(module("device").device_poison(self.block, size), "cudaMemset")
        return self.block.value or 0

    def sample(self, row: Row) -> Array:
        sample = np.empty(len(inputs.sample_indices(row)), inputs.DTYPES[row.type])
        sizes = map(c_size_t, (sample.itemsize, inputs.sample_step(row), sample.size))
        status = module("device").device_gather(c_void_p(sample.ctypes.data), self.block, *sizes)
        check(status, "cudaMemcpy2D")
        return sample


Buffer = HostBuffer | DeviceBuffer


class Native(Contender):
    def __init__(self, loop: Any) -> None:
        self.loop = loop
        self.loop.argtypes = (c_void_p, c_int64)
        self.loop.restype = c_double
        self.state = c_void_p()
        self.host_buffers: list[Buffer] = [HostBuffer() for _ in "abc"]
        self.device_buffers: list[Buffer] = [DeviceBuffer() for _ in "abc"]

    def load(self, row: Row) -> None:
        self.row = row
        a, b, self.output = self.device_buffers if row.place == "gpu" else self.host_buffers
        packed = row._replace(layout="rows")
        needs_doubles = row.operation.startswith("norm") and (row.type, row.n) == ("s", 1)
        step, line = inputs.spacing(row)
        self.job = Job(
            operation=OPERATIONS.index(row.operation),
            type=TYPES.index(row.type),
            transpose_a=row.layout == "columns"
            or (row.input == "transposed" and row.operation != "expm"),
            n=row.n,
            batch=row.batch,
            a_step=step,
            a_line=line,
            a=a.fill(row, seed=0),
            b=None if row.operation == "expm" else b.fill(packed, seed=1),
            c=self.output.poison(packed._replace(type="d") if needs_doubles else packed),
            state=self.state,
        )

    def run(self, count: int) -> float:
        seconds = float(self.loop(byref(self.job), count))
        if seconds < 0:
            raise RuntimeError(self.failure(round(-seconds)))
        return seconds

    def failure(self, status: int) -> str:
        return f"status {status}"

    def sample(self) -> Array | None:
        return self.output.sample(self.row)


class Matexa(Native):
    def __init__(self, gpu: bool) -> None:
        self.library = module("host")
        super().__init__(self.library.time_matexa)
        self.contexts = {
            place: self.create(backend)
            for place, backend in BACKENDS.items()
            if gpu or place == "cpu"
        }
        if gpu:  # MATEXA_AUTO is timed with CUDA already started.
            self.prepare([Row("gpu", "gemm", "d", 16, 1, "gaussian")])

    def create(self, backend: int) -> c_void_p:
        context = c_void_p()
        if self.library.matexa_create(byref(context), backend) != 0:
            raise RuntimeError(text_of(self.library.matexa_last_error, None))
        return context

    def describe(self) -> str:
        parts = [text_of(self.library.matexa_version)]
        for place in sorted({"cpu", "gpu"} & self.contexts.keys()):
            text = ctypes.create_string_buffer(1024)
            self.library.matexa_describe(BACKENDS[place], text, c_size_t(len(text)))
            parts.append(" ".join(text.value.decode().split()))
        return "; ".join(parts)

    def load(self, row: Row) -> None:
        self.state = self.contexts[row.place]
        super().load(row)

    def failure(self, status: int) -> str:
        return text_of(self.library.matexa_last_error, self.state)

    def report(self) -> dict[str, Any]:
        report = Report(size=ctypes.sizeof(Report))
        check(self.library.matexa_get_report(self.state, byref(report)), "matexa_get_report")
        facts = {
            "backend": "cpu" if report.backend == BACKENDS["cpu"] else "cuda",
            "route": (report.route or b"").decode(),
            "fallback": (report.fallback or b"").decode(),
            "scheme": report.scheme,
            "squarings": report.squarings,
            "products": report.products,
            "promoted": report.promoted > 0,
        }
        return {name: fact for name, fact in facts.items() if fact not in ("", -1)}

    def workspace(self) -> int:
        """The most bytes that a first call holds of the context's allocator."""
        library = module("host")
        library.workspace_peak.restype = c_size_t
        check(library.watch_workspace(self.state, 1), "matexa_set_options")
        try:
            self.run(1)
        finally:
            check(library.watch_workspace(self.state, 0), "matexa_set_options")
        return int(library.workspace_peak())


class OpenBLAS(Native):
    def __init__(self, gpu: bool) -> None:
        super().__init__(module("host").time_openblas)

    def describe(self) -> str:
        library = module("host")
        return (
            f"{text_of(library.openblas_get_config).removeprefix('OpenBLAS ')}; "
            f"kernel {text_of(library.openblas_get_corename)}, "
            f"{library.openblas_get_num_threads()} threads"
        )


class CuBLAS(Native):
    def __init__(self, gpu: bool) -> None:
        super().__init__(module("device").time_cublas)
        check(module("device").cublasCreate_v2(byref(self.state)), "cublasCreate")

    def describe(self) -> str:
        version = c_int()
        check(module("device").cublasGetVersion_v2(self.state, byref(version)), "cublasGetVersion")
        return f"{version.value // 10000}.{version.value // 100 % 100}.{version.value % 100}"


class Copy(Native):
    """The time in which a plain copy moves the bytes that the operation reads and writes."""

    def __init__(self, gpu: bool) -> None:
        self.gpu = gpu
        super().__init__(
            module("device").time_device_copy if gpu else module("host").time_host_copy
        )

    def describe(self) -> str:
        return "cudaMemcpy" if self.gpu else "memcpy on every core"

    def load(self, row: Row) -> None:
        self.arrays = ARRAYS[row.operation]
        super().load(row._replace(operation="expm", layout="rows"))

    def run(self, count: int) -> float:
        return super().run(count) * self.arrays / 2

    def sample(self) -> None:
        return None
