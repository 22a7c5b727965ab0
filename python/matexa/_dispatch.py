"""Finds the front for a call's arguments. It imports no framework that the program has not."""

import sys
from typing import Any

import numpy as np

from matexa import _device, _numpy
from matexa._front import Prepared


def shortcut(operation: int, backend: str | None, a: Any, b: Any) -> Any:
    """The result of expm, gemm or add if the operands are tensors that need no preparing."""
    if "torch" in sys.modules and type(a) is type(b) is getattr(sys.modules["torch"], "Tensor", 0):
        import matexa._torch_eager

        return matexa._torch_eager.shortcut(operation, backend, a, b)
    return None


def prepare(backend: str | None, values: tuple[Any, ...], t: Any = None) -> Prepared:
    """Returns the front, and the values as its arrays of one type.

    The first argument that belongs to a framework decides. Times may be tracked by one too.
    """
    for value in (*values, t):
        if value is None or isinstance(value, np.ndarray):
            continue
        if "torch" in sys.modules and isinstance(
            value, getattr(sys.modules["torch"], "Tensor", ())
        ):
            import matexa._torch

            return matexa._torch.prepare(backend, values, t, value)
        if "jax" in sys.modules and isinstance(value, getattr(sys.modules["jax"], "Array", ())):
            import matexa._jax

            return matexa._jax.prepare(backend, values, t)
        if "cupy" in sys.modules and isinstance(value, getattr(sys.modules["cupy"], "ndarray", ())):
            import matexa._cupy

            return matexa._cupy.prepare(backend, values, value)
    return prepare_foreign(backend, values)


def prepare_foreign(backend: str | None, values: tuple[Any, ...]) -> Prepared:
    """For arrays that are known only by the standard protocols."""
    namespace = None
    for value in values:
        is_numpy = isinstance(value, np.ndarray | np.generic)
        if namespace is None and not is_numpy and hasattr(value, "__array_namespace__"):
            namespace = value.__array_namespace__()
    if any(map(_device.is_on_device, values)):
        return _device.prepare(backend, values, namespace)
    return _numpy.prepare(backend, values, namespace)
