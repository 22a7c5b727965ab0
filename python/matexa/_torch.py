"""PyTorch's tensors: their common type, and the front that suits them."""

from typing import Any

import numpy as np
import torch

from matexa import _torch_autograd
from matexa._front import Array, Prepared
from matexa._torch_eager import DTYPES, Torch, is_plain, is_watched, narrowed
from matexa._traced import Traced


class TracedTorch(Traced):
    xp = torch

    def __init__(self, backend: str | None, half: Any) -> None:
        if torch.compiler.is_dynamo_compiling():
            import matexa._torch_dynamo  # noqa: F401
        self.backend = backend
        self.half = half

    def finish(self, result: Array) -> Array:
        return narrowed(result, self.half)

    def expm(self, a: Array) -> Array:
        return _torch_autograd.expm(a, self.backend)

    def derivative(self, a: Array, e: Array) -> Array:
        return _torch_autograd.derivative(a, e, self.backend)

    def cond(self, a: Array) -> Array:
        return Torch(self.backend, a).cond(a.detach())

    def numbers(self, values: Any, like: Array) -> Array:
        values = as_tensor(values, like.device)
        real = like.real.dtype
        return values.to(
            like.device, torch.promote_types(real, torch.complex64) if values.is_complex() else real
        )


def as_tensor(value: Any, device: Any) -> Array:
    """Python's numbers are doubles, which PyTorch's own conversion would round."""
    if isinstance(value, torch.Tensor):
        return value
    return torch.as_tensor(np.array(value), device=device)


def promote(values: tuple[Any, ...], first: Array) -> tuple[list[Array], Any]:
    """The values as tensors of one of the library's types, and their own type if it is narrower."""
    tensors = [as_tensor(value, first.device) for value in values]
    common = None
    for x in tensors:
        if x.layout != torch.strided:
            raise TypeError("matexa takes dense tensors; to_dense() makes one.")
        if x.device != tensors[0].device:
            raise ValueError(f"The tensors are on both {tensors[0].device} and {x.device}.")
        own = x.dtype if x.is_floating_point() or x.is_complex() else torch.float64
        common = own if common is None else torch.promote_types(common, own)
    dtype = torch.promote_types(common, torch.float32)
    return [x.to(dtype) for x in tensors], None if dtype == common else common


def prepare(backend: str | None, values: tuple[Any, ...], t: Any, first: Array) -> Prepared:
    is_typed = len(values) == 1 and values[0] is first and first.layout is torch.strided
    tensors, half = (
        ([first], None) if is_typed and first.dtype in DTYPES else promote(values, first)
    )
    tracked = [*tensors, t] if isinstance(t, torch.Tensor) else tensors
    if not is_watched() and all(map(is_plain, tracked)):
        return Torch(backend, tensors[0], half), tensors
    return TracedTorch(backend, half), tensors
