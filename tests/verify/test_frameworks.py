"""Paddle and MindSpore are probed at the level of layers, on their real CPU builds."""

import os
import shutil
import subprocess

import pytest
from verify.lab import FIXTURES, alarms, marked_line, place_of

TRAINERS = FIXTURES.parent / "distributed"
# fixtures/distributed reports to this module.
OBSERVER = """
import numpy
BATCH = 4
def samples(count):
    return numpy.random.rand(count, 4).astype("float32"), numpy.arange(count) % 3
saw = measured = finish = lambda *arguments: None
"""


@pytest.fixture
def probed(att_migrate, tmp_path):
    def make(script, mode="precision"):
        folder = tmp_path / script.stem
        folder.mkdir()
        shutil.copy(script, folder / "train.py")
        att_migrate(
            "rewrite", folder, "--in-place", "--instrument", mode, "--probes-only", status=[0]
        )
        return folder

    return make


@pytest.fixture
def run(frameworks_python):
    def run_in(folder, output="probe_results", **variables):
        variables |= {"ATT_PROBE_OUTPUT": output, "OMP_NUM_THREADS": "1", "PATH": os.defpath}
        command = [frameworks_python, "train.py"]
        done = subprocess.run(
            command, cwd=folder, env=variables, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return folder / output

    return run_in


@pytest.mark.parametrize("framework", ["paddle", "mindspore"])
def test_a_port_is_compared_with_its_original(probed, run, server, report, tmp_path, framework):
    shared = {"ATT_PROBE_SHARE": str(tmp_path / "start"), "ATT_PROBE_TENSORS": "1"}
    original = probed(FIXTURES / "frameworks" / "with_torch.py")
    assert server.run(["train.py"], original, environment=shared).status == 0
    port = probed(FIXTURES / "frameworks" / f"with_{framework}.py")

    faithful = report("compare", "accuracy", original / "probe_results", run(port, **shared))
    assert faithful["findings"] == []
    compared = {row["reference_name"] for row in faithful["tables"]["tensors"] if row["step"] == 1}
    assert compared >= {
        "Module.first.Linear.forward.0.parameters.weight",
        "Module.norm.LayerNorm.backward.0.output.0",
        "Module.first.Linear.parameters_grad.0.weight.0",
        "Module.MSELoss.forward.0.output.0",
    }

    mistaken = run(port, "mistaken", SLOPE="0.2", **shared)
    [found] = alarms(report("compare", "accuracy", original / "probe_results", mistaken))
    assert (found["kind"], place_of(found)) == ("wrong-result", marked_line(port, "activation"))


@pytest.mark.parametrize(("framework", "layer"), [("paddle", "Linear"), ("mindspore", "Dense")])
def test_a_loop_that_the_framework_owns(probed, run, report, framework, layer):
    folder = probed(TRAINERS / framework / "high_level.py")
    (folder / "probe.py").write_text(OBSERVER)
    results = run(folder)
    rows = report("compare", "accuracy", results, results)["tables"]["tensors"]
    outputs = [
        row for row in rows if row["npu_name"].endswith(f".layer.{layer}.forward.0.output.0")
    ]
    assert [row["step"] for row in outputs] == [0, 1]
    assert outputs[0]["npu_norm"] != outputs[1]["npu_norm"]


def test_paddles_own_profiler(probed, run, report):
    folder = probed(FIXTURES / "frameworks" / "with_paddle.py", "profile")
    results = run(folder)
    rows = {
        row["name"]: row
        for row in report("compare", "profile", results, results)["tables"]["operators"]
    }
    assert rows["matmul"]["npu_calls"] == 2
    assert rows["leaky_relu"]["place"].endswith("{}:{}".format(*marked_line(folder, "activation")))


def test_mindspores_own_profiler(probed, run, report):
    folder = probed(FIXTURES / "frameworks" / "with_mindspore.py", "profile")
    results = run(folder)
    rows = report("compare", "profile", results, results)["tables"]["operators"]
    calls = {row["name"]: row["npu_calls"] for row in rows}
    assert calls["BiasAdd"] == 2 * calls["LayerNorm"] > 0


def test_a_conversion_is_compared_with_its_original(att_migrate, run, server, report, tmp_path):
    (tmp_path / "torch").mkdir()
    shutil.copy(FIXTURES / "frameworks" / "with_torch.py", tmp_path / "torch" / "train.py")
    flags = ["--to", "mindspore", "--instrument", "precision"]
    att_migrate("rewrite", "torch", "-o", "port", *flags, status=[0])
    original, port = tmp_path / "port_reference", tmp_path / "port"
    shared = {"ATT_PROBE_SHARE": str(tmp_path / "start"), "ATT_PROBE_TENSORS": "1"}
    assert server.run(["train.py"], original, environment=shared).status == 0
    faithful = report("compare", "accuracy", original / "probe_reference", run(port, **shared))
    assert faithful["findings"] == []
    assert "Module.act.LeakyReLU.forward.0.output.0" in {
        row["reference_name"] for row in faithful["tables"]["tensors"]
    }

    script = port / "train.py"
    script.write_text(script.read_text().replace("0.01", "0.2"))
    mistaken = run(port, "mistaken", **shared)
    [found] = alarms(report("compare", "accuracy", original / "probe_reference", mistaken))
    assert "self.act(x)" in script.read_text().splitlines()[found["line"] - 1]
