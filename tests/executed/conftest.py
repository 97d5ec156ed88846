"""One fork server, and one set of reference runs, for all of the executed tests."""

import os

import pytest
from executed.hosts import REAL_NPUS, Hosts
from standin.fork_server import ForkServer
from standin.npu_standin import native


@pytest.fixture(scope="session")
def hosts():
    inherited = {}
    if REAL_NPUS:
        # CANN needs its variables, and compiles operators at their first use.
        inherited = {
            "ATT_PROGRAM_TIMEOUT": "900",
            **os.environ,
            "TORCH_DEVICE_BACKEND_AUTOLOAD": "0",
        }
    else:
        native.build()
    with ForkServer(inherited) as server:
        yield Hosts(server)
