"""Plugs the device into PyTorch. Importing torch_npu does this once."""

import atexit
import os

import torch

from npu_standin import counters, hccl, native, recurrent, torch_2_1


def register(device_module):
    torch.utils.rename_privateuse1_backend("npu")
    native.library().standinRegisterDevice()
    native.library().standinRegisterOperators()
    torch._register_device_module("npu", device_module)
    torch.utils.generate_methods_for_privateuse1_backend(for_storage=True)
    torch.nn.parameter.UninitializedTensorMixin._allowed_methods.append(torch.Tensor.npu)
    torch.nn.Module.npu = _move_module
    torch._C._scatter = _scatter_to_one_card
    # A device thread frees the graph after backward() returns, and aborts if Python is ending.
    torch.autograd.set_multithreading_enabled(os.getenv("STANDIN_QUICK_EXIT") == str(os.getpid()))
    recurrent.register()
    hccl.register()
    if os.environ.get("STANDIN_TORCH_VERSION") == "2.1":
        torch_2_1.imitate()
    atexit.register(counters.save)


def _move_module(self, device=None):
    # torch.device takes only an int here, so a string or a device raises TypeError.
    target = torch.device("npu") if device is None else torch.device("npu", device)
    return self._apply(lambda tensor: tensor.npu(target))


def _scatter_to_one_card(tensor, devices, chunk_sizes, dim, streams):
    """DataParallel moves its inputs with this, even where it then only calls the module."""
    if len(devices) > 1:
        raise RuntimeError("DataParallel is not supported on several NPUs")
    return [tensor.npu(devices[0])]
