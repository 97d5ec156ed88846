"""Converted programs and checkpoints, run on real torch and real MindSpore."""

import ast
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from conversion.agreement import difference, model_gaps
from distributed.jobs import Machine

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures" / "to-mindspore"
RUNNER = Path(__file__).with_name("runner")


def imports_torch(path):
    nodes = ast.walk(ast.parse(path.read_bytes(), feature_version=(3, 7)))
    return any(
        isinstance(n, ast.Import | ast.ImportFrom) and "torch" in ast.unparse(n) for n in nodes
    )


@pytest.mark.parametrize("name", ["training.py", "plain_steps.py", "idioms.py", "writes.py"])
def test_each_case_gives_what_torch_gives(att_migrate, run_on, tmp_path, name):
    shutil.copy(FIXTURES / name, tmp_path)
    att_migrate("rewrite", name, "-o", "after.py", "--to", "mindspore", status=[0])
    assert not imports_torch(tmp_path / "after.py")
    results = []
    for framework, program in (("torch", name), ("mindspore", "after.py")):
        run_on(framework, tmp_path, RUNNER / "observe.py", framework, program, "results")
        results.append(pickle.loads((tmp_path / "results").read_bytes()))
    expected, found = results
    assert len(expected) >= 7
    faults = [
        f"{case}: {fault}"
        for case, result in expected.items()
        if (
            fault := result.get("error")
            or found[case].get("error")
            or difference(result, found[case])
        )
    ]
    assert not faults, "\n".join(faults)


@pytest.fixture
def project(att_migrate, tmp_path):
    shutil.copytree(FIXTURES / "project", tmp_path / "before")
    att_migrate("rewrite", "before", "-o", "after", "--to", "mindspore", status=[0])
    assert not any(map(imports_torch, (tmp_path / "after").rglob("*.py")))
    return tmp_path / "before", tmp_path / "after"


def test_a_script_follows_the_loss_curve_and_loads_a_torch_checkpoint(project, run_on, tmp_path):
    before, after = project
    curves = []
    for framework, folder in (("torch", before), ("mindspore", after)):
        run_on(framework, folder, RUNNER / "follow.py", framework, tmp_path, "21", "train.py")
        curves.append(json.loads((tmp_path / f"{framework}.json").read_text()))
    assert len(curves[0]) == 20 and curves[0][-1] < curves[0][0]
    np.testing.assert_allclose(curves[1], curves[0], rtol=1e-4)

    refusal = run_on("mindspore", after, "train.py", before / "last.pth", status=1)
    assert "run convert_checkpoint.py" in refusal.stderr
    run_on("mindspore", after, "convert_checkpoint.py", before / "last.pth", "brought.pth")
    expected = run_on("torch", before, "train.py", "last.pth").stdout
    assert expected.startswith("loaded")
    assert run_on("mindspore", after, "train.py", "brought.pth").stdout == expected


def test_a_checkpoint_gets_mindspores_keys_and_the_model_runs_in_both_modes(
    project, run_on, tmp_path
):
    before, after = project
    model = [tmp_path, "nets:Tagger()", "ids(20, 2, 6)"]
    run_on("torch", before, RUNNER / "run_model.py", "torch", *model)
    weights = [tmp_path / "weights.pth", tmp_path / "weights.ckpt"]
    wrong = run_on(
        "mindspore",
        after,
        "convert_checkpoint.py",
        *weights,
        "--model",
        "nets:Tagger(30)",
        status=1,
    )
    assert "has the shape (20, 8), not (30, 8)" in wrong.stderr
    run_on("mindspore", after, "convert_checkpoint.py", *weights, "--model", model[1])
    expected = pickle.loads((tmp_path / "torch.pickle").read_bytes())
    for mode in ([], ["graph"]):
        run_on("mindspore", after, RUNNER / "run_model.py", "mindspore", *model, *mode)
        found = pickle.loads((tmp_path / f"mindspore{''.join(mode)}.pickle").read_bytes())
        assert max(model_gaps(expected, found)) < 1e-4


def test_the_script_reads_both_of_torchs_formats_and_runs_no_code(project, run_on, tmp_path):
    import safetensors.numpy
    import torch

    base = torch.arange(12.0).view(3, 4)
    state = {
        "view": base.t()[1:],
        "half": base.bfloat16(),
        "flag": base > 3,
        "one": base[1, 1].long(),
    }
    script = project[1] / "convert_checkpoint.py"
    for is_zip in (True, False):
        torch.save(state, tmp_path / "in.pth", _use_new_zipfile_serialization=is_zip)
        run_on("mindspore", tmp_path, script, "in.pth", f"{is_zip}.out")
        arrays = safetensors.numpy.load_file(tmp_path / f"{is_zip}.out")
        assert {key: one.tolist() for key, one in arrays.items()} == {
            key: one.tolist() for key, one in state.items()
        }
    assert (
        "exists already"
        in run_on("mindspore", tmp_path, script, "in.pth", "True.out", status=2).stderr
    )
    torch.save(torch.nn.Linear(1, 1), tmp_path / "whole.pth")
    (tmp_path / "cut.pth").write_bytes((tmp_path / "in.pth").read_bytes()[:300])
    for name, cause in (
        ("whole.pth", "state_dict()"),
        ("cut.pth", "not converted"),
        ("no.pth", "No such"),
    ):
        message = run_on("mindspore", tmp_path, script, name, "new.out", status=1).stderr
        assert message.startswith(name) and cause in message
    assert not (tmp_path / "new.out").exists()


def test_it_combines_with_distributed(att_migrate, frameworks_python, tmp_path):
    (tmp_path / "before").mkdir()
    shutil.copy(FIXTURES / "two_cards.py", tmp_path / "before" / "train.py")
    att_migrate(
        "rewrite", "before", "-o", "after", "--to", "mindspore", "--distributed", status=[0]
    )
    (first, second), _ = Machine("mindspore", frameworks_python, []).launch(tmp_path / "after")
    seen = [number for rank in (first, second) for batch in rank["batches"] for number in batch]
    assert sorted(seen) == list(range(32)) and len(first["batches"]) == 4
    assert first["weights"] == second["weights"]
    assert "model.pth" in first["written"] and "model.pth" not in second["written"]
