"""Runs first in every process of a benchmarked program, on the reference and the NPU side alike.

It makes the run offline, seeded and short, and records the losses.
"""

import functools
import importlib
import random
import socket
import sys
from typing import Any

import numpy
from loss_log import SETTINGS
from PIL import Image


def refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "socket.connect" and arguments[0].family != socket.AF_UNIX:
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in (None, "127.0.0.1", "localhost", socket.gethostname()):
        raise OSError("the benchmark runs offline")


sys.addaudithook(refuse_network)
importlib.import_module(f"on_{SETTINGS['framework']}")
# As older programs expect them.
vars(numpy).update(Inf=numpy.inf, float=float, int=int, object=object, in1d=numpy.isin)
vars(numpy).update(load=functools.partial(numpy.load, allow_pickle=True))
vars(Image).update(ANTIALIAS=Image.Resampling.LANCZOS)
random.seed(0)
numpy.random.seed(0)
