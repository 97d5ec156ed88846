"""Paddle's part of the harness. For the reference, "gpu" means the CPU."""

import os
import sys
from typing import Any

import paddle
from loss_log import SETTINGS, record

backward = paddle.Tensor.backward
set_device = paddle.set_device
multiply = paddle.Tensor.__mul__


def recording_backward(loss: Any, *args: Any, **kwargs: Any) -> None:
    device = "npu" if loss.place.is_custom_place() else "cpu"
    record(device, float(loss.numpy().mean()), int(os.environ.get("PADDLE_TRAINER_ID", 0)))
    backward(loss, *args, **kwargs)


def is_asked_by_the_program() -> bool:
    return not sys._getframe(1).f_globals["__name__"].startswith("paddle.")


def multiply_with_both_gradients(left: Any, right: Any) -> Any:
    """Paddle frees a factor that no gradient needs, and its CPU fallback then fails to copy it."""
    factors = [left, right]
    if isinstance(right, paddle.Tensor) and left.stop_gradient != right.stop_gradient:
        fixed = int(right.stop_gradient)
        factors[fixed] = factors[fixed].astype(factors[1 - fixed].dtype).detach()
        factors[fixed].stop_gradient = False
    return multiply(*factors)


paddle.Tensor.backward = recording_backward
if SETTINGS["host"] == "gpu":
    for home in (paddle, paddle.device):
        home.set_device = lambda name: set_device("cpu")
        home.is_compiled_with_cuda = is_asked_by_the_program
if SETTINGS["host"] == "npu":
    paddle.Tensor.__mul__ = paddle.Tensor.multiply = multiply_with_both_gradients
paddle.seed(0)
