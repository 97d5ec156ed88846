"""PyTorch's part of the harness. It never touches a device."""

import importlib.util
from typing import Any

import torch
import torchvision
from loss_log import SETTINGS, record

FAKE_IMAGES = 16


def fake_downloads() -> None:
    def fake(shape: tuple[int, int, int]) -> Any:
        def images(*args: Any, transform: Any = None, **kwargs: Any) -> Any:
            made = torchvision.datasets.FakeData(FAKE_IMAGES, shape, transform=transform)
            made.data = torch.arange(256, dtype=torch.uint8)  # Programs take its mean.
            return made

        return images

    torchvision.datasets.MNIST = fake((1, 28, 28))
    torchvision.datasets.CIFAR10 = fake((3, 32, 32))
    torchvision.models.WeightsEnum.verify = classmethod(lambda _, weights: None)


def override_batch_size(size: int) -> None:
    construct = torch.utils.data.DataLoader.__init__

    def construct_small(self: Any, *args: Any, **kwargs: Any) -> None:
        kwargs["batch_size"] = min(size, kwargs.get("batch_size", 1))
        construct(self, *args, **kwargs)

    torch.utils.data.DataLoader.__init__ = construct_small  # type: ignore[method-assign]


def record_losses() -> None:
    """A loss is whatever the program calls backward() on, at full precision."""
    backward = torch.autograd.backward

    def recording_backward(loss: torch.Tensor, *args: Any, **kwargs: Any) -> None:
        rank = torch.distributed.get_rank() if torch.distributed.is_initialized() else 0
        record(loss.device.type, loss.item(), rank)
        backward(loss, *args, **kwargs)

    torch.autograd.backward = recording_backward  # type: ignore[assignment]


# The harness hides the sitecustomize of the emulated CUDA host.
if importlib.util.find_spec("cuda_on_cpu"):
    importlib.import_module("cuda_on_cpu").install()

# As older programs expect it.
torch.utils.data.dataloader._BaseDataLoaderIter.next = lambda self: next(self)  # type: ignore[attr-defined]
fake_downloads()
if SETTINGS["batch_size"]:
    override_batch_size(SETTINGS["batch_size"])
record_losses()
torch.manual_seed(0)
