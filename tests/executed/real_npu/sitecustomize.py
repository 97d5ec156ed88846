"""A real NPU counts no operators for us, so this counts the backward passes that start on it."""

import json
import os
from pathlib import Path

import torch

backward = torch.autograd.backward


def counting_backward(losses, *args, **kwargs):
    first = losses if isinstance(losses, torch.Tensor) else losses[0]
    if first.device.type == "npu":
        report = Path(os.environ["STANDIN_COUNTS"], f"backward-{os.getpid()}.json")
        report.write_text(json.dumps({"npu_compute": 1}))
    backward(losses, *args, **kwargs)


torch.autograd.backward = counting_backward
