"""The three machines that a program can run on, and what it must do on each."""

import collections
import json
import math
import os
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from standin.fork_server import STANDIN

HERE = Path(__file__).resolve().parent
# scripts/test-on-npu says how many cards take the place of the stand-in.
REAL_NPUS = int(os.environ.get("ATT_REAL_NPUS", 0))
IMPORT_PATHS = {
    "npu": [HERE / "real_npu" if REAL_NPUS else STANDIN],
    "cuda": [HERE / "cuda_host"],
    "cpu": [],
}

TOLERANCE = 1e-4
# For the CPU's autocast and for real NPUs. The stand-in never lowers the precision.
LOW_PRECISION_TOLERANCE = 5e-2
DECIMAL = re.compile(r"(-?\d+\.\d+(?:e[-+]\d+)?)")
SWITCHED_OFF = re.compile(r"CUDA is not available.*Disabling")


class Hosts:
    def __init__(self, server):
        self._server = server
        self._references = {}

    def reference(self, program):
        """What the original program prints with CUDA emulated."""
        if program.source not in self._references:
            with tempfile.TemporaryDirectory() as scratch:
                outcome, _ = self._run(program, program.copy_to(Path(scratch, "original")), "cuda")
            if REAL_NPUS and outcome.status != 0:
                pytest.skip(f"the original does not run here: {outcome.stderr[-200:]}")
            assert outcome.status == 0, f"the original program fails:\n{outcome.stderr}"
            assert "loss " in outcome.stdout, "the original program prints no loss"
            self._references[program.source] = outcome.stdout
        return self._references[program.source]

    def check(self, program, folder, host):
        """Asserts that the version of the program in this folder behaves as the original does."""
        if REAL_NPUS:
            if host != "npu":
                return
            if program.ranks > REAL_NPUS or "--torch-version=2.1" in program.flags:
                pytest.skip("it needs more cards, or torch 2.1")
            self.reference(program)
        outcome, counts = self._run(program, folder, host)
        if program.may_refuse and outcome.status != 0 and "loss " not in outcome.stdout:
            assert "Traceback" not in outcome.stderr, f"an unclear refusal:\n{outcome.stderr}"
            return
        assert outcome.status == 0, f"it fails on the {host} host:\n{outcome.stderr}"
        if host == "npu":
            assert counts["npu_compute"] > 0, "it computes nothing on the NPU"
            assert program.computes_on_cpu or not counts["cpu_compute"], "it computes on the CPU"
            needs_autocast = program.autocast and not REAL_NPUS
            assert counts["autocast_compute"] or not needs_autocast, "autocast is off on the NPU"
            assert not SWITCHED_OFF.search(outcome.stderr), f"AMP is off:\n{outcome.stderr}"
        skipped = ("info:", "gpu:") if host == "cpu" else ("info:",)
        is_rough = REAL_NPUS or (host == "cpu" and program.autocast)
        tolerance = LOW_PRECISION_TOLERANCE if is_rough else TOLERANCE
        actual, expected = (
            [line for line in text.splitlines() if not line.startswith(skipped)]
            for text in (outcome.stdout, self.reference(program))
        )
        assert len(actual) == len(expected) and all(
            _same_line(*pair, tolerance) for pair in zip(actual, expected, strict=True)
        ), "\n".join(
            [f"it prints differently on the {host} host:", *actual, "expected:", *expected]
        )

    def _run(self, program, folder, host):
        with tempfile.TemporaryDirectory() as scratch:
            # A copy, because programs write checkpoints and logs.
            folder = shutil.copytree(folder, Path(scratch, "program"))
            if program.cuda_checkpoint:
                writer = [str(HERE / "write_cuda_checkpoint.py"), program.cuda_checkpoint]
                assert self._server.run(writer, folder).status == 0
            entry, *args = program.argv
            if entry.endswith(".ipynb"):
                entry = _notebook_as_script(folder / entry)
            environment = {"STANDIN_COUNTS": scratch}
            if host == "npu" and not REAL_NPUS:
                environment["ASCEND_HOME_PATH"] = scratch  # DeepSpeed insists on it.
            if host == "cpu":
                environment["DS_ACCELERATOR"] = "cpu"  # Else DeepSpeed prints a warning.
            if "--torch-version=2.1" in program.flags:
                environment["STANDIN_TORCH_VERSION"] = "2.1"
            path = IMPORT_PATHS[host]
            outcome = self._server.run([entry, *args], folder, path, environment, program.ranks)
            counts = collections.Counter()
            for report in Path(scratch).glob("*.json"):
                counts.update(json.loads(report.read_text()))
        return outcome, counts


def _same_line(actual, expected, tolerance):
    actual, expected = DECIMAL.split(actual), DECIMAL.split(expected)
    return actual[::2] == expected[::2] and all(
        math.isclose(float(left), float(right), rel_tol=tolerance, abs_tol=tolerance / 10)
        for left, right in zip(actual[1::2], expected[1::2], strict=True)
    )


def _notebook_as_script(notebook):
    """Joins the code cells. %env takes effect, and other magics and shell lines are dropped."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    code = re.sub(r"(?m)^%env (\w+)=(.*)", r"__import__('os').environ['\1'] = '\2'", code)
    script = notebook.with_suffix(".py")
    script.write_text(re.sub(r"(?m)^[%!].*", "", code), encoding="utf-8")
    return script.name
