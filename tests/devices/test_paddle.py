"""Rewritten programs on real Paddle, with and without a plug-in that registers `npu`."""

import pytest
from devices.device_programs import copy_program, losses, printed, reference_losses, rewritten

# The card that each program asks for, and its losses.
PROGRAMS = {
    "probe": (0, reference_losses()),
    "flags": (0, reference_losses()),
    "configured": (0, reference_losses()),
    "cuda_calls": (1, reference_losses()),
    "inference": (0, [1.4]),
}
ASKING = ["cuda_calls", "inference"]
TEXTS = {"probe": ["{'gpu':", "'runs/gpu'}"], "configured": ["gpu", "runs/gpu"]}


@pytest.mark.parametrize("name", ["probe", "flags"])
def test_the_original_silently_takes_the_cpu(name, run_on, tmp_path):
    result = run_on("paddle-npu", copy_program(f"paddle/{name}", tmp_path / "program"))
    assert set(printed(result, "place")) == {"Place(cpu)"}
    assert losses(result) == pytest.approx(reference_losses(), abs=1e-5)


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("configured", "not compiled with CUDA"),
        ("cuda_calls", "not compiled with CUDA"),
        ("inference", "Please use PaddlePaddle with GPU version"),
    ],
)
def test_the_original_fails(name, error, run_on, tmp_path):
    result = run_on("paddle-npu", copy_program(f"paddle/{name}", tmp_path / "program"))
    assert result.returncode != 0
    assert error in result.stderr


@pytest.mark.parametrize("style", ["npu", "portable"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_rewrite_runs(name, style, att_migrate, run_on, tmp_path):
    card, expected = PROGRAMS[name]
    folder = rewritten(att_migrate, f"paddle/{name}", style, tmp_path / "program")

    hosts = {"paddle-npu": (f"Place(npu:{card})", "True"), "cpu": ("Place(cpu)", "False")}
    for host in hosts if style == "portable" else ["paddle-npu"]:
        place, answer = hosts[host]
        result = run_on(host, folder)
        assert set(printed(result, "place")) == (set() if name == "inference" else {place})
        assert set(printed(result, "card")) == ({answer} if name in ASKING else set())
        assert losses(result) == pytest.approx(expected, abs=1e-5)
        assert printed(result, "text") == TEXTS.get(name, [])


def test_spawn_starts_on_a_single_card(att_migrate, run_on, tmp_path):
    folder = rewritten(att_migrate, "paddle/spawned", "npu", tmp_path / "program")
    assert printed(run_on("paddle-npu", folder), "place") == ["Place(npu:0)"]

    copy_program("paddle/spawned", tmp_path / "original")
    (tmp_path / "original/train.py").replace(folder / "train.py")
    assert "does not support parallel training on device" in run_on("paddle-npu", folder).stderr


def test_the_launcher_finds_the_listed_card(att_migrate, run_on, tmp_path):
    folder = rewritten(att_migrate, "paddle/launched", "npu", tmp_path / "program")
    assert printed(run_on("paddle-npu", folder), "place") == ["Place(npu:0)"]

    script = folder / "run.sh"
    script.write_text(script.read_text().replace(" NPU_VISIBLE_DEVICES=5", ""))
    assert "'5' is not in list" in run_on("paddle-npu", folder).stderr
