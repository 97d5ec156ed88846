"""`rewrite`: its four modes, and the care that it takes of the user's files."""

import json
import os
import subprocess

import pytest

BEFORE = "import torch\nif True:\n\tx = torch.ones(1).cuda()  # 显卡 cuda\n"
AFTER = BEFORE.replace(".cuda()", ".npu()").replace("if ", "import torch_npu  # noqa: F401\nif ")
SPLIT_GROUP = {
    "pyproject.toml": "",
    "settings.py": 'DEVICE = "cuda"\n',
    "train.py": "import torch\nfrom settings import DEVICE\n"
    'if DEVICE == "cuda":\n    torch.ones(1).to(DEVICE).cuda()\n',
}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("utf-8", ""),
        ("utf-8-sig", ""),
        ("gbk", ""),
        ("gbk", "# coding: gbk\n"),
        ("gb18030", "# 𠀀\n\n"),
    ],
)
def test_encoding_newlines_and_mode_survive(
    write, att_migrate, tmp_path, encoding, header, newline
):
    before, after = (
        (header + text).replace("\n", newline).encode(encoding) for text in (BEFORE, AFTER)
    )
    write({"训练.py": before})
    (tmp_path / "训练.py").chmod(0o751)
    att_migrate("rewrite", "训练.py", "--in-place", status=[0])
    assert (tmp_path / "训练.py").read_bytes() == after
    assert (tmp_path / "训练.py").stat().st_mode & 0o777 == 0o751
    assert os.listdir(tmp_path) == ["训练.py"]


def test_check_and_diff_write_nothing(write, att_migrate, tmp_path):
    write({"a.py": BEFORE, "b.py": AFTER})
    assert att_migrate("rewrite", ".", "--check", status=[1]).stdout == "a.py\n"
    diff = att_migrate("rewrite", ".", "--diff", status=[0]).stdout
    assert (tmp_path / "a.py").read_text() == BEFORE
    subprocess.run(["git", "apply"], input=diff.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "a.py").read_text() == AFTER
    att_migrate("rewrite", ".", "--check", status=[0])


@pytest.mark.parametrize(
    "arguments",
    [
        ["p"],
        ["p", "--in-place", "--diff"],
        ["p", "-o", "p", "--force"],
        ["p", "-o", ".", "--force"],
        ["p/a.py", "-o", "taken.py"],
        ["p/a.py", "-o", "taken.py/out.py"],
    ],
)
def test_refusals_leave_every_file_alone(write, att_migrate, tmp_path, arguments):
    files = {"p/a.py": BEFORE, "taken.py": "mine = 1\n"}
    write(files)
    assert att_migrate("rewrite", *arguments, status=[2]).stderr
    assert {
        str(f.relative_to(tmp_path)): f.read_text() for f in tmp_path.rglob("*") if f.is_file()
    } == files


def test_a_project_is_copied_whole(write, att_migrate, tmp_path):
    broken = "x.cuda(\n"
    write(
        {
            "p/a.py": BEFORE,
            "p/bad.py": broken,
            "p/.gitignore": "data/\n",
            "p/data/x.csv": "1",
            "p/data/big.bin": "",
        }
    )
    write({"p/.git/HEAD": "", "p/__pycache__/a.pyc": "", "p/venv/pyvenv.cfg": ""})
    os.truncate(tmp_path / "p/data/big.bin", 1 << 30)
    assert "bad.py:1" in att_migrate("rewrite", "p", "-o", "out", status=[1]).stdout
    out = tmp_path / "out"
    assert sorted(os.listdir(out)) == [".gitignore", "a.py", "bad.py", "data"]
    assert [(out / name).read_text() for name in ("a.py", "bad.py", "data/x.csv")] == [
        AFTER,
        broken,
        "1",
    ]
    assert (out / "data/big.bin").is_symlink()
    assert (tmp_path / "p/a.py").read_text() == BEFORE


def test_one_file_lists_the_others_that_must_change(write, att_migrate, tmp_path):
    write(SPLIT_GROUP)
    output = att_migrate("rewrite", "train.py", "-o", "train_npu.py", status=[1]).stdout
    assert "settings.py:1" in output and "att-migrate rewrite . -o" in output
    assert "cuda" not in (tmp_path / "train_npu.py").read_text()


@pytest.mark.parametrize("name", ["train.py", "settings.py"])
def test_in_place_never_applies_half_a_group(write, att_migrate, tmp_path, name):
    write(SPLIT_GROUP)
    att_migrate("rewrite", name, "--in-place", status=[1])
    assert '"cuda"' in (tmp_path / name).read_text()


def test_unrelated_programs_do_not_hold_each_other_up(write, att_migrate, tmp_path):
    source = """import argparse, torch
parser = argparse.ArgumentParser()
parser.add_argument("--device", default="cuda")
torch.ones(1).to(parser.parse_args().device)
"""
    write({"pyproject.toml": "", "mnist/main.py": source, "vae/main.py": source})
    att_migrate("rewrite", "mnist", "--in-place", status=[0])
    assert '"npu"' in (tmp_path / "mnist/main.py").read_text()
    assert (tmp_path / "vae/main.py").read_text() == source


def test_the_report_lists_changes_and_manual_steps(write, att_migrate, tmp_path):
    write({"a.py": "import torch\ntorch.cuda.init()\ntorch.cuda.nccl.version()\n"})
    att_migrate("rewrite", "a.py", "-o", "b.py", "--report", "r.json", status=[1])
    report = json.loads((tmp_path / "r.json").read_text())
    listed = [(f["path"], f["line"], f["rule"]) for f in report["changes"] + report["manual_steps"]]
    assert listed == [("a.py", 2, "cuda-api"), ("b.py", 4, "nccl-api")]
    assert "torch.cuda.nccl.version()" in (tmp_path / "b.py").read_text()


def test_unsafe_fixes_need_their_flag(write, att_migrate):
    write({"a.py": "import apex\noptimizer = apex.optimizers.FusedSGD([], 0.1)\n"})
    assert att_migrate("rewrite", "a.py", "--diff").stdout == ""
    assert (
        "+optimizer = torch.optim.SGD([], 0.1)"
        in att_migrate("rewrite", "a.py", "--diff", "--unsafe-fixes").stdout
    )


def test_a_notebook_changes_only_in_its_code(write, att_migrate, tmp_path):
    notebook = r"""{"cells":[ {"cell_type":"code", "outputs":[{"text":["x.cuda()"]}],
    "source":["import torch_npu  # \u663e\n", "!CUDA_VISIBLE_DEVICES=0 python a.py\n", "x.cuda()"]}
    ], "nbformat":4}"""
    write({"a.ipynb": notebook})
    att_migrate("rewrite", "a.ipynb", "--in-place", status=[0])
    expected = notebook.replace('"x.cuda()"]}\n', '"x.npu()"]}\n').replace(
        "CUDA_VIS", "ASCEND_RT_VIS"
    )
    assert (tmp_path / "a.ipynb").read_text() == expected


def test_a_lone_carriage_return_in_a_cell_ends_a_line(write, att_migrate, tmp_path):
    source = r"import torch_npu\ry = 1\r\nx.cuda()\rx.cuda()"
    notebook = f'{{"cells": [{{"cell_type": "code", "source": "{source}"}}], "nbformat": 4}}'
    write({"a.ipynb": notebook})
    att_migrate("rewrite", "a.ipynb", "--in-place", status=[0])
    assert (tmp_path / "a.ipynb").read_text() == notebook.replace("cuda", "npu")


def test_a_dockerfile_is_only_reported(write, att_migrate):
    write({"Dockerfile": "FROM nvidia/cuda:12.1.0-base\nENV CUDA_VISIBLE_DEVICES=0\n"})
    result = att_migrate("rewrite", ".", "--diff", status=[1])
    assert result.stdout == ""
    assert "nvidia-tooling" in result.stderr and "cuda-visible-devices" in result.stderr


def test_a_walk_finds_scripts_without_an_extension(write, att_migrate):
    python, shell = "import torch\ntorch.ones(1).cuda()\n", "export CUDA_VISIBLE_DEVICES=0\n"
    write({"train": "#!/usr/bin/python3\r\n" + python, "go": "#!/bin/bash\n" + shell})
    write({"NOTES": python, "blob": b"\0\xff" * 99})
    assert att_migrate("rewrite", ".", "--check").stdout.split() == ["go", "train"]


def test_a_line_added_after_an_unfinished_last_line_ends_as_the_others(
    write, att_migrate, tmp_path
):
    write(
        {"a.py": "import torch\nx = torch.ones(1).cuda()\n", "requirements.txt": "numpy\r\ntorch"}
    )
    att_migrate("rewrite", ".", "--in-place")
    assert (tmp_path / "requirements.txt").read_bytes().startswith(b"numpy\r\ntorch\r\ntorch-npu")


def test_a_device_in_a_toml_config_changes(write, att_migrate, tmp_path):
    script = "import torch\ndef move(x, config):\n    return x.to(config['device'])\n"
    write({"a.py": script, "run.toml": '[train]\ndevice = "cuda:1"\n'})
    att_migrate("rewrite", ".", "--in-place")
    assert (tmp_path / "run.toml").read_text() == '[train]\ndevice = "npu:1"\n'


CLASS_TEST = """\
import torch
class Card:
    def __init__(self, first, second=None):
        self.devices = torch.device(first), torch.device(second)
word = "cuda"
print(isinstance(word, Card), isinstance(Card, word))
"""


def test_isinstance_does_not_call_its_class(write, att_migrate):
    write({"a.py": CLASS_TEST})
    assert "npu" not in att_migrate("rewrite", "a.py", "--diff").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.py", "b.py", "-o", "out"], "-o takes one file or folder"),
        (["a.py", "-o", "out.py", "--report", "r.sarif"], "as .json or .html"),
        (["-", "--distributed"], "needs files"),
        (["a.py", "b.py", "--in-place", "--instrument", "shapes"], "name one script or folder"),
        (["a.py", "--in-place", "--distributed", "--entry", "b.py"], "is not the file to rewrite"),
    ],
)
def test_options_that_cannot_be_met_change_nothing(write, att_migrate, tmp_path, arguments, cause):
    source = "import torch\ntorch.ones(1).cuda()\n"
    write({"a.py": source, "b.py": source})
    assert cause in att_migrate("rewrite", *arguments, status=[2]).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [source] * 2
