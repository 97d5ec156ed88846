"""scripts/test-on-npu, with the stand-in installed as the host's torch_npu."""

import os
import subprocess
import sys
from pathlib import Path

from standin.fork_server import STANDIN

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "test-on-npu"


def run(binaries, *options, **variables):
    environment = {"PATH": f"{binaries}{os.pathsep}{os.defpath}", "PYTHON": sys.executable}
    command = [SCRIPT, *options]
    return subprocess.run(command, env=environment | variables, capture_output=True, text=True)


def test_it_runs_the_programs_on_the_installed_torch_npu(build_dir):
    result = run(build_dir.resolve(), "-k", "channels_last", PYTHONPATH=str(STANDIN))
    assert result.returncode == 0, result.stdout + result.stderr
    assert "3 passed" in result.stdout


def test_it_refuses_a_host_without_an_npu(build_dir):
    result = run(build_dir.resolve())
    assert (result.returncode, "sees no NPU" in result.stderr) == (2, True)
