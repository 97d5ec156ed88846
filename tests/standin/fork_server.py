"""Runs Python programs in fresh processes without importing torch again for each.

The server imports torch, and only torch, once. Each program gets a fork of it.
"""

import atexit
import contextlib
import dataclasses
import faulthandler
import gc
import importlib
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

STANDIN = Path(__file__).resolve().parent
TIMEOUT_SECONDS = int(os.environ.get("ATT_PROGRAM_TIMEOUT", 90))


@dataclasses.dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str


class ForkServer(contextlib.AbstractContextManager):
    def __init__(self, inherited=None):
        inherited = inherited or {}
        self._inherited_path = inherited.get("PYTHONPATH", "").split(os.pathsep)
        self._environment = {
            **inherited,
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{inherited.get('PATH', os.defpath)}",
            "OMP_NUM_THREADS": "1",
            "MKL_NUM_THREADS": "1",
            "PYTHONUTF8": "1",
            "HF_HUB_OFFLINE": "1",
            "USE_HUB_KERNELS": "0",
            "GLOO_SOCKET_IFNAME": "lo",
            "MASTER_ADDR": "127.0.0.1",
        }
        self._server = subprocess.Popen(
            [sys.executable, "-P", __file__],
            env=self._environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __exit__(self, *exception):
        self._server.communicate()

    def run(self, argv, folder, path=(), environment=None, ranks=1):
        """Runs a .py or .sh file, once for each rank as torchrun would, and joins the output."""
        shared = {**self._environment, "MASTER_PORT": str(_free_port()), **(environment or {})}
        shared["PYTHONPATH"] = os.pathsep.join(
            filter(None, [*map(str, path), *self._inherited_path])
        )
        with tempfile.TemporaryDirectory() as logs:
            jobs = [
                {
                    "argv": argv,
                    "folder": str(folder),
                    "log": f"{logs}/{rank}",
                    "environment": {**shared, **_rank_variables(rank, ranks)},
                }
                for rank in range(ranks)
            ]
            print(json.dumps(jobs), file=self._server.stdin, flush=True)
            status = int(self._server.stdout.readline())
            stdout, stderr = (
                "".join(Path(job["log"] + suffix).read_text(errors="replace") for job in jobs)
                for suffix in (".out", ".err")
            )
        return Outcome(status, stdout, stderr)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _rank_variables(rank, ranks):
    variables = {"RANK": str(rank), "LOCAL_RANK": str(rank), "WORLD_SIZE": str(ranks)}
    return variables if ranks > 1 else {}


def _serve():
    # Optimisers import torch._dynamo on first use, which costs as much as torch itself.
    importlib.import_module("torch._dynamo")
    gc.freeze()
    for request in sys.stdin:
        print(_wait_for({_start(job) for job in json.loads(request)}), flush=True)


def _start(job):
    for suffix in (".out", ".err"):
        Path(job["log"] + suffix).touch()
    if child := os.fork():
        return child
    status = 1
    try:
        _isolate(job)
        # Kept to the end: freeing a gloo group just after a backward pass can deadlock on the GIL.
        _globals = _execute(job["argv"])
        status = 0
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            status = stop.code or 0
        else:
            print(stop.code, file=sys.stderr)
    except BaseException:
        traceback.print_exc()
    finally:
        # An orderly shutdown of the interpreter takes longer than most programs.
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status)


def _isolate(job):
    os.setsid()
    signal.alarm(TIMEOUT_SECONDS)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(job["log"] + ".out", os.O_WRONLY | os.O_APPEND), 1)
    os.dup2(os.open(job["log"] + ".err", os.O_WRONLY | os.O_APPEND), 2)
    faulthandler.register(signal.SIGALRM, chain=True)
    os.chdir(job["folder"])
    # Ranks that fill one cache at once read each other's half-written files.
    os.environ.update(job["environment"], XDG_CACHE_HOME=job["log"] + ".cache")


def _execute(argv):
    if argv[0].endswith(".sh"):
        os.execvp("bash", ["bash", *argv])
    # This process skips Python's shutdown, so it may have autograd threads. Its children may not.
    os.environ["STANDIN_QUICK_EXIT"] = str(os.getpid())
    path = [Path(entry) for entry in os.environ["PYTHONPATH"].split(os.pathsep) if entry]
    script = Path(argv[0]).resolve()
    sys.argv = argv
    sys.path[:0] = map(str, [script.parent, *path])
    for entry in path:
        if (entry / "sitecustomize.py").exists():
            runpy.run_path(str(entry / "sitecustomize.py"))
    return runpy.run_path(str(script), run_name="__main__")


def _wait_for(children):
    """Returns the first failure's status. It ends the other ranks, which would wait for ever."""
    failure, running = 0, set(children)
    while running:
        child, status = os.wait()
        running.remove(child)
        if status and not failure:
            failure = os.waitstatus_to_exitcode(status)
            for group in {child, *running}:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(group, signal.SIGKILL)
    return failure


if __name__ == "__main__":
    _serve()
