"""The exponential and its derivative as PyTorch operators, with their rules.

The operators serve compilers and tracers. The Function classes around them add what an operator
cannot have: forward mode, and the transforms of torch.func.
"""

from typing import Any

import torch
from torch.autograd import forward_ad

from matexa._front import Array
from matexa._torch_eager import Torch, has_memory, is_plain, is_watched
from matexa._traced import second_derivative


def compute_expm(a: Array, backend: str | None) -> Array:
    return Torch(backend, a).expm(a)


def compute_derivative(a: Array, e: Array, backend: str | None) -> Array:
    batch = tuple(a.shape[:-2])
    # One matrix in many directions, as for a Jacobian, shares most of the work.
    for axis, length in enumerate(batch):
        if length > 1 and a.stride(axis) == 0:
            a = a.narrow(axis, 0, 1)
    return Torch(backend, e).frechet(a, e, batch, with_expm=False)[1]


def fake_result(a: Array, *_: Any) -> Array:
    return a.new_empty(a.shape)


def expm(a: Array, backend: str | None) -> Array:
    return (PlainExpm if not is_watched() and has_memory(a) else Expm).apply(a, backend)


def derivative(a: Array, e: Array, backend: str | None) -> Array:
    if not is_watched() and is_plain(a) and is_plain(e):
        return compute_derivative(a, e, backend)
    return Derivative.apply(a, e, backend)


def second(a: Array, e: Array, f: Array, backend: str | None) -> Array:
    return second_derivative(torch, lambda x, y: derivative(x, y, backend), a, e, f, e.detach())


def adjoint(x: Array) -> Array:
    return x.transpose(-2, -1).conj()


def save_inputs(ctx: Any, inputs: tuple[Any, ...], output: Array) -> None:
    *tensors, ctx.backend = inputs
    ctx.save_for_backward(*tensors)
    ctx.save_for_forward(*tensors)


def mapped_first(info: Any, in_dims: tuple[int | None, ...], *tensors: Array) -> list[Array]:
    return [
        x.expand(info.batch_size, *x.shape) if dim is None else x.movedim(dim, 0)
        for x, dim in zip(tensors, in_dims, strict=False)
    ]


class Expm(torch.autograd.Function):
    setup_context = staticmethod(save_inputs)

    @staticmethod
    def forward(a: Array, backend: str | None) -> Array:
        return torch.ops.matexa.expm(a, backend)

    @staticmethod
    def backward(ctx: Any, gradient: Array) -> tuple[Array, None]:
        (a,) = ctx.saved_tensors
        return derivative(adjoint(a), gradient, ctx.backend), None

    @staticmethod
    def jvp(ctx: Any, tangent: Array, _: None) -> Array:
        (a,) = ctx.saved_tensors
        return derivative(a, tangent, ctx.backend)

    @staticmethod
    def vmap(info: Any, in_dims: Any, a: Array, backend: str | None) -> tuple[Array, int]:
        (a,) = mapped_first(info, in_dims, a)
        return expm(a, backend), 0


class PlainExpm(torch.autograd.Function):
    """For backpropagation alone. The operator and setup_context cost more than a small matrix."""

    @staticmethod
    def forward(ctx: Any, a: Array, backend: str | None) -> Array:
        ctx.backend = backend
        ctx.save_for_backward(a)
        return compute_expm(a, backend)

    backward = staticmethod(Expm.backward)


class Derivative(torch.autograd.Function):
    setup_context = staticmethod(save_inputs)

    @staticmethod
    def forward(a: Array, e: Array, backend: str | None) -> Array:
        return torch.ops.matexa.expm_derivative(a, e, backend)

    @staticmethod
    def backward(ctx: Any, gradient: Array) -> tuple[Array | None, Array | None, None]:
        a, e = map(adjoint, ctx.saved_tensors)
        of_a = second(a, e, gradient, ctx.backend) if ctx.needs_input_grad[0] else None
        of_e = derivative(a, gradient, ctx.backend) if ctx.needs_input_grad[1] else None
        return of_a, of_e, None

    @staticmethod
    def jvp(ctx: Any, of_a: Array, of_e: Array, _: None) -> Array:
        # PyTorch turns forward mode off here, which would hide these steps from an outer jvp.
        may_nest = torch._C._are_functorch_transforms_active()
        with forward_ad._set_fwd_grad_enabled(may_nest):
            a, e = (forward_ad.unpack_dual(x).primal if may_nest else x for x in ctx.saved_tensors)
            return second(a, e, of_a, ctx.backend) + derivative(a, of_e, ctx.backend)

    @staticmethod
    def vmap(info: Any, in_dims: Any, a: Array, e: Array, backend: str | None) -> tuple[Array, int]:
        a, e = mapped_first(info, in_dims, a, e)
        return derivative(a, e, backend), 0


library = torch.library.Library("matexa", "DEF")


def register(name: str, tensors: str, compute: Any, rules: Any) -> None:
    library.define(f"{name}({tensors}, str? backend) -> Tensor")
    library.impl(name, compute, "CompositeExplicitAutograd")
    library.impl(name, torch.library.fallthrough_kernel, "Conjugate")
    operator = f"matexa::{name}"
    torch.library.register_fake(operator, fake_result, lib=library)
    torch.library.register_autograd(
        operator, rules.backward, setup_context=save_inputs, lib=library
    )


register("expm", "Tensor a", compute_expm, Expm)
register("expm_derivative", "Tensor a, Tensor e", compute_derivative, Derivative)
