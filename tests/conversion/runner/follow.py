"""python follow.py FRAMEWORK RECORD STEPS SCRIPT [ARGUMENT...]: records a script's losses.

Under torch it also records the weights that each optimiser starts from, and under MindSpore it
starts from those. Both get their batch orders and random tensors from one NumPy generator.
Dropout is switched off in both, since the two draw their masks inside their kernels.
"""

import json
import os
import random
import re
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from sides import side_named

framework, record, steps, script, *arguments = sys.argv[1:]
side = side_named(framework)
losses: list[float] = []
draws = np.random.default_rng(0)
optimisers = 0


def finish() -> None:
    Path(record, f"{framework}.json").write_text(json.dumps(losses))
    sys.stdout.flush()
    os._exit(0)


def note(loss: Any) -> None:
    if len(losses) == int(steps):
        finish()
    losses.append(side.array(loss).item())


def shape_of(size: Any) -> tuple[int, ...]:
    return tuple(size[0]) if isinstance(size[0], tuple | list) else tuple(size)


def share_randomness(functions: Any, sampler: Any) -> None:
    def normal(*size: Any, **_: Any) -> Any:
        return side.tensor(draws.standard_normal(shape_of(size)).astype("float32"))

    def whole(*given: Any, **_: Any) -> Any:
        *bounds, size = given
        return side.tensor(draws.integers(*bounds, size=size))

    functions.randn, functions.randint = normal, whole
    functions.randn_like = lambda like: normal(like.shape)
    sampler.__iter__ = lambda self: iter(draws.permutation(len(self.data_source)).tolist())


def before_each_optimiser(owner: Any, action: Callable[[Path, list[Any]], None]) -> None:
    original = owner.__init__

    def start(self: Any, *args: Any, **kwargs: Any) -> None:
        global optimisers
        original(self, *args, **kwargs)
        optimisers += 1
        parameters = [p for group in self.param_groups for p in group["params"]]
        action(Path(record, f"weights{optimisers}.npz"), parameters)
        np.random.seed(0)  # MindSpore's initialisers draw from it.

    owner.__init__ = start


def watch_torch() -> None:
    import torch

    def save(path: Path, parameters: list[Any]) -> None:
        np.savez(path, *map(side.array, parameters))

    torch.manual_seed(0)
    backward = torch.Tensor.backward
    torch.Tensor.backward = lambda loss, **options: (note(loss), backward(loss, **options))[1]
    torch.nn.functional.dropout = lambda x, *args, **kwargs: x
    share_randomness(torch, torch.utils.data.RandomSampler)
    before_each_optimiser(torch.optim.Optimizer, save)
    import torchvision

    torchvision.datasets.cifar.check_integrity = lambda *args: True


def watch_mindspore() -> None:
    import mindspore
    from mindspore.experimental import optim

    def load(path: Path, parameters: list[Any]) -> None:
        # MindSpore lists a recurrent layer's parameters by their kind, and torch by their level.
        places = [at for at, p in enumerate(parameters) if re.search(r"h_l\d", p.name)]
        by_level = sorted((parameters[at] for at in places), key=lambda p: p.name.split("h_l")[1])
        for at, parameter in zip(places, by_level, strict=True):
            parameters[at] = parameter
        for parameter, array in zip(parameters, np.load(path).values(), strict=True):
            side.fill(parameter, array.reshape(parameter.shape))

    def value_and_grad(*args: Any, **kwargs: Any) -> Callable[[], Any]:
        def call() -> Any:
            value, gradients = original(*args, **kwargs)()
            note(value[0] if isinstance(value, tuple) else value)
            return value, gradients

        return call

    original, mindspore.value_and_grad = mindspore.value_and_grad, value_and_grad
    mindspore.nn.Dropout.construct = lambda self, x: x
    mindspore.ops.dropout = lambda x, *args, **kwargs: x
    share_randomness(mindspore.ops, mindspore.dataset.dataloader.RandomSampler)
    before_each_optimiser(optim.Optimizer, load)


watch_torch() if framework == "torch" else watch_mindspore()
random.seed(0)
np.random.seed(0)
sys.argv = [script, *arguments]
sys.path.insert(0, str(Path(script).resolve().parent))
runpy.run_path(script, run_name="__main__")
finish()
