"""What is measured: the rows of targets.tsv, rows named on the command line, and the sweep."""

import csv
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

CORES = len(os.sched_getaffinity(0))
PLACES = ("gpu", "host", "auto", "cpu")
# In the order of job.h, with the number of whole matrices that each reads or writes.
ARRAYS = {
    "expm": 2,
    "gemm": 3,
    "add": 3,
    "fill": 1,
    "uniform": 1,
    "normal": 1,
    "scale": 2,
    "divide": 2,
    "hadamard": 3,
    "gemv": 1,
    "outer": 1,
    "dot": 2,
    "norm": 1,
    "norm1": 1,
    "norminf": 1,
    "normmax": 1,
    "identity": 1,
    "subtract": 3,
    "trace": 0,
    "copy": 2,
}
OPERATIONS = tuple(ARRAYS)
EVERYDAY = OPERATIONS[OPERATIONS.index("fill") :]
# The everyday operations that a vendor has no routine for.
NOT_IN_OPENBLAS = ("divide", "hadamard", "copy")
NOT_IN_CUBLAS = ("fill", "identity", "divide", "norm1", "norminf", "copy")
EVERYDAY_VENDOR_TARGET = 0.95
TYPES = ("s", "d", "c", "z")
INPUTS = ("gaussian", "step", "markov", "skew", "hermitian", "triangular", "stiff", "transposed")
LAYOUTS = ("rows", "columns", "block", "strided")

SWEEP_INPUTS = ("gaussian", "markov", "skew")
SWEEP_SMALL_BATCHES = (1, 100)
SWEEP_TARGET = 2.0
SWEEP_COPY_TARGET = 0.8
# JAX compiles each shape, so the sweep times it at these sizes only.
SMALL_BATCH_ANCHORS = (1, 2, 4, 8, 16, 32, 64, 128)
# On the CPU time grows with n cubed, so the next smaller size must be nearer.
CPU_SMALL_BATCH_ANCHORS = (1, 2, 4, 8, 12, 16, 20, 24, 28, *range(32, 129, 8))
FULL_BATCH_ANCHORS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128)


class Row(NamedTuple):
    """One call on one input."""

    place: str
    operation: str
    type: str
    n: int
    batch: int
    input: str
    layout: str = "rows"

    @property
    def name(self) -> str:
        return "/".join(map(str, self)).removesuffix("/rows")

    @property
    def function(self) -> str:
        """The operation, less the count of directions, times or columns that may end it."""
        return self.operation if self.operation in ARRAYS else self.operation.rstrip("0123456789")

    def in_double(self) -> "Row":
        return self._replace(type="z" if self.type in "cz" else "d")


class Task(NamedTuple):
    """A row, what it is compared with, and the ratio that it should reach."""

    row: Row
    against: str
    target: float | None = None
    sweep: bool = False


def parse_sizes(text: str) -> Iterator[int]:
    """Expands a list such as '4,8,16-32,100-200:50'."""
    for part in text.split(","):
        span, _, step = part.partition(":")
        first, _, last = span.partition("-")
        if int(first) < 1:
            raise ValueError(f"sizes start at 1, not {first}")
        yield from range(int(first), int(last or first) + 1, int(step or 1))


def parse_choices(text: str, choices: tuple[str, ...]) -> list[str]:
    for word in text.split(","):
        if word not in choices:
            raise ValueError(f"'{word}' is not one of {', '.join(choices)}")
    return text.split(",")


def parse_rows(text: str, operations: tuple[str, ...] = OPERATIONS) -> list[Row]:
    """Expands PLACE/OPERATION/TYPE/N[/BATCH[/INPUT[/LAYOUT]]], where each field may be a list."""
    fields = text.split("/")
    if not 4 <= len(fields) <= 7:
        raise ValueError(f"'{text}' is not PLACE/OPERATION/TYPE/N[/BATCH[/INPUT[/LAYOUT]]]")
    fields += ["1", "gaussian", "rows"][len(fields) - 4 :]
    place, operation, type_, n, batch, input_, layout = fields
    combinations = itertools.product(
        parse_choices(place, PLACES),
        parse_choices(operation, operations),
        parse_choices(type_, TYPES),
        parse_sizes(n),
        parse_sizes(batch),
        parse_choices(input_, INPUTS),
        parse_choices(layout, LAYOUTS),
    )
    return [Row(*combination) for combination in combinations]


def has_everyday_routine(row: Row) -> bool:
    """Whether the vendor is timed beside the copy, which it is for one matrix of doubles."""
    lacking = NOT_IN_CUBLAS if row.place == "gpu" else NOT_IN_OPENBLAS
    is_plain = (row.type, row.batch, row.layout) == ("d", 1, "rows")
    return is_plain and row.operation in EVERYDAY and row.operation not in lacking


def usual_comparison(row: Row) -> str:
    if row.place == "auto" or (row.place == "host" and row.operation != "expm"):
        return "backends"
    if row.operation == "expm":
        return "peers"
    has_vendor = row.operation in ("gemm", "trace") or (row.place, row.operation) == ("gpu", "add")
    return "vendor" if has_vendor else "copy"


def target_tasks() -> list[Task]:
    lines = Path(__file__).with_name("targets.tsv").read_text().splitlines()
    tasks = []
    for line in csv.DictReader((text for text in lines if text[:1] != "#"), delimiter="\t"):
        target = float((CORES >= 8 and line["many_cores"]) or line["target"])
        tasks += [Task(row, line["against"], target) for row in parse_rows(line["rows"])]
    return tasks


def named_tasks(text: str) -> list[Task]:
    known = {task.row: task for task in target_tasks()}
    return [known.get(row, Task(row, usual_comparison(row))) for row in parse_rows(text)]


def anchor_size(n: int, anchors: tuple[int, ...]) -> int:
    return max(size for size in anchors if size <= n)


def anchor_row(row: Row) -> Row:
    """The same batch of matrices that are no larger, which no peer should find slower."""
    anchors: tuple[int, ...] = FULL_BATCH_ANCHORS
    if row.batch in SWEEP_SMALL_BATCHES:
        anchors = CPU_SMALL_BATCH_ANCHORS if row.place == "cpu" else SMALL_BATCH_ANCHORS
    return row._replace(n=anchor_size(row.n, anchors))


def full_batch(place: str, n: int) -> int:
    """A batch that fills the device or the cores; sizes that share an anchor share it."""
    elements = 2**23 if place == "gpu" else 2**16 * CORES
    return min(2**20, elements // anchor_size(n, FULL_BATCH_ANCHORS) ** 2)


def sweep_tasks(place: str, sizes: list[int]) -> list[Task]:
    return [
        Task(Row(place, "expm", type_, n, batch, input_), "peers", SWEEP_TARGET, sweep=True)
        for n in sizes
        for type_ in TYPES
        for batch in (*SWEEP_SMALL_BATCHES, full_batch(place, n))
        for input_ in SWEEP_INPUTS
    ]
