"""Runs one copy of a program under the harness, and reads back what it did."""

import json
import os
import shlex
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from public_programs.recipes import Recipe

HERE = Path(__file__).resolve().parent
TESTS = HERE.parents[1] / "tests"
BUILD = HERE.parents[1] / "build"
FRAMEWORKS_PYTHON = BUILD / "bench-frameworks" / "bin" / "python"
TORCH_HOSTS = {"gpu": [TESTS / "executed" / "cuda_host"], "npu": [TESTS / "standin"], "cpu": []}
TIME_LIMIT_SECONDS = 120
ENVIRONMENT = {
    "GLOO_SOCKET_IFNAME": "lo",
    "HF_HUB_OFFLINE": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    "OMP_NUM_THREADS": "1",
    "POD_IP": "127.0.0.1",
    # tensorboard_logger's generated code is too old for the compiled protobuf.
    "PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION": "python",
    "PYTHONHASHSEED": "0",
    "TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1",
    "USE_HUB_KERNELS": "0",
    "WANDB_ERROR_REPORTING": "false",
    "WANDB_MODE": "disabled",
    "YOLO_AUTOINSTALL": "false",
    "YOLO_OFFLINE": "true",
    "YOLOv5_AUTOINSTALL": "false",
}


@dataclass(frozen=True)
class Training:
    error: str | None
    losses: list[float]
    loss_devices: set[str]
    operators: Counter[str]
    """The stand-in's counters, summed over the processes."""
    ranks: int


def python_for(recipe: Recipe) -> Path:
    return Path(sys.executable) if recipe.framework == "torch" else FRAMEWORKS_PYTHON


def paddle_plugin() -> Path:
    """The folder of the tests' plug-in, which gives Paddle two cards named npu."""
    folder = BUILD / "bench-frameworks" / "plugin"
    if not (folder / "npu.so").exists():
        folder.mkdir(exist_ok=True)
        (headers,) = folder.parent.glob("lib/python*/site-packages/paddle/include")
        source = TESTS / "devices" / "npu_plugin" / "runtime.cpp"
        flags = ["-std=c++20", "-shared", "-fPIC", f"-isystem{headers}"]
        subprocess.run(["g++", *flags, source, "-o", folder / "npu.so"], check=True)
    return folder


def train(
    recipe: Recipe,
    project: Path,
    host: str,
    records: Path,
    start: Sequence[str | Path] = (),
    folder: Path | None = None,
    **variables: str,
) -> Training:
    """`host` is gpu, npu or cpu. `start` takes the place of all up to the script."""
    records.mkdir()
    settings = {
        "framework": recipe.framework,
        "host": host,
        "target_names": str(TESTS / "devices" / "ascend_names" / "sitecustomize.py"),
        "records": str(records),
        "batch_size": recipe.batch_size,
        "stop_after": recipe.stop_after,
    }
    hosts = TORCH_HOSTS[host] if recipe.framework == "torch" else []
    python = python_for(recipe)
    environment = {
        **os.environ,
        **ENVIRONMENT,
        "BENCH_SETTINGS": json.dumps(settings),
        "PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": os.pathsep.join(map(str, [HERE / "harness", *hosts, project])),
        "STANDIN_COUNTS": str(records),
        "YOLO_CONFIG_DIR": str(records),
        **variables,
    }
    if recipe.framework == "paddle" and host == "npu":
        # The plug-in has no kernel that makes a view contiguous.
        environment |= {"CUSTOM_DEVICE_ROOT": str(paddle_plugin()), "FLAGS_use_stride_kernel": "0"}
    words = [word.format(records=records) for word in shlex.split(recipe.command)]
    script = next((at for at, word in enumerate(words) if word.endswith(".py")), 0)
    command: list[str | Path] = [*start, *words[script + 1 :]] if start else [python, *words]
    error = _run(command, folder or project / recipe.folder, environment, records / "output.log")

    logs = sorted(records.glob("*.losses"))
    rows = [line.split() for log in logs for line in log.read_text().splitlines()]
    operators: Counter[str] = Counter()
    for report in records.glob("*.json"):
        operators.update(json.loads(report.read_text()))
    losses = [float(row[1]) for row in rows]
    return Training(error, losses, {row[0] for row in rows}, operators, len(logs))


def _run(
    command: list[str | Path], folder: Path, environment: dict[str, str], log: Path
) -> str | None:
    """Returns why the program failed, if it did."""
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = process.wait(TIME_LIMIT_SECONDS)
        except subprocess.TimeoutExpired:
            return f"no end after {TIME_LIMIT_SECONDS} s"
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    if status == 0:
        return None
    errors = [line for line in log.read_text(errors="replace").splitlines() if "Error: " in line]
    return errors[-1].strip()[:120] if errors else f"exit status {status}"
