"""Paddle's part of the harness. For the reference, "gpu" means the CPU."""

import os
import sys
from typing import Any

import paddle
from loss_log import SETTINGS, record

backward = paddle.Tensor.backward
set_device = paddle.set_device


def recording_backward(loss: Any, *args: Any, **kwargs: Any) -> None:
    device = "npu" if loss.place.is_custom_place() else "cpu"
    record(device, float(loss.numpy().mean()), int(os.environ.get("PADDLE_TRAINER_ID", 0)))
    backward(loss, *args, **kwargs)


def is_asked_by_the_program() -> bool:
    return not sys._getframe(1).f_globals["__name__"].startswith("paddle.")


paddle.Tensor.backward = recording_backward
if SETTINGS["host"] == "gpu":
    for home in (paddle, paddle.device):
        home.set_device = lambda name: set_device("cpu")
        home.is_compiled_with_cuda = is_asked_by_the_program
paddle.seed(0)
