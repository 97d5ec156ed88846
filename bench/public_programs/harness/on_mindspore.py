"""MindSpore's part of the harness. The CPU build accepts the name of the host's target."""

import os
import runpy
import sys
from typing import Any

import mindspore
from loss_log import SETTINGS, record

if SETTINGS["host"] != "cpu":
    names = runpy.run_path(SETTINGS["target_names"])["choose"].__globals__
    if SETTINGS["host"] == "gpu":
        names["chosen"]["target"] = "GPU"
        names["choose"] = lambda target: names["chosen"].update(target=target)


def record_first(outputs: Any) -> Any:
    loss = outputs
    while isinstance(loss, tuple):
        loss = loss[0]
    device = "npu" if mindspore.get_context("device_target") == "Ascend" else "cpu"
    record(device, float(loss.asnumpy().mean()), int(os.environ.get("MS_NODE_ID", 0)))
    return outputs


class Recorder(mindspore.Callback):  # type: ignore[misc]
    def step_end(self, run_context: Any) -> None:
        record_first(run_context.original_args().net_outputs)


def recording_train(
    model: Any, epoch: int, train_dataset: Any, callbacks: Any = (), **options: Any
) -> None:
    given = list(callbacks) if isinstance(callbacks, list | tuple) else [callbacks]
    # The CPU has no data sink.
    train(
        model, epoch, train_dataset, [Recorder(), *given], **options | {"dataset_sink_mode": False}
    )


def recording_value_and_grad(*args: Any, **kwargs: Any) -> Any:
    function = value_and_grad(*args, **kwargs)
    return lambda *inputs: record_first(function(*inputs))


def recording_call(cell: Any, *args: Any, **kwargs: Any) -> Any:
    """A cell with an optimiser takes a step. Under `Model.train`, Recorder has seen to that."""
    outputs = call(cell, *args, **kwargs)
    is_step = (
        hasattr(cell, "optimizer") and "mindspore." not in sys._getframe(1).f_globals["__name__"]
    )
    return record_first(outputs) if is_step else outputs


def with_one_worker(method: Any) -> Any:
    """A pipeline may not ask for more workers than there are cores."""
    return lambda *args, num_parallel_workers=None, **kwargs: method(*args, **kwargs)


def without_fusion(**options: Any) -> None:
    """The CPU build's compiler of fused kernels fails."""
    set_context(**{key: value for key, value in options.items() if "graph_kernel" not in key})


set_context, mindspore.context.set_context = mindspore.context.set_context, without_fusion
train, value_and_grad = mindspore.Model.train, mindspore.value_and_grad
call, mindspore.nn.Cell.__call__ = mindspore.nn.Cell.__call__, recording_call
mindspore.Model.train = recording_train
mindspore.value_and_grad = mindspore.ops.value_and_grad = recording_value_and_grad
mindspore.dataset.Dataset.map = with_one_worker(mindspore.dataset.Dataset.map)
for name in ("GeneratorDataset", "ImageFolderDataset", "MindDataset"):
    source = getattr(mindspore.dataset, name)
    source.__init__ = with_one_worker(source.__init__)
if SETTINGS["batch_size"]:
    batch = with_one_worker(mindspore.dataset.Dataset.batch)
    mindspore.dataset.Dataset.batch = lambda data, *args, **kwargs: batch(
        data, SETTINGS["batch_size"]
    )
mindspore.set_seed(0)
