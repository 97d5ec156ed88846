"""`analyze`: which files it reads, which target it takes, and how it reports."""

import os
import shlex

import pytest

CUDA = "import torch\nx = torch.ones(1).cuda()\n"
POETRY = "[tool.poetry.dependencies]\ntorch = "


def test_json_has_the_documented_fields(write, analyze):
    write({"a.py": "import torch\n变量 = torch.ones(1).cuda()\n"})
    report = analyze(status=[1])
    assert list(report) == ["schema_version", "findings", "errors", "summary"]
    (finding,) = report["findings"]
    assert "`.cuda()`" in finding.pop("message") and "`.npu()`" in finding.pop("remedy")
    assert [edit["text"] for edit in finding.pop("fix")["edits"]] == [
        "import torch_npu  # noqa: F401\n",
        "npu",
    ]
    assert finding == {
        "rule": "cuda-method",
        "category": "device",
        "severity": "error",
        "path": "a.py",
        "cell": None,
        "line": 2,
        "column": 20,
        "end_line": 2,
        "end_column": 24,
        "related": [],
    }
    assert (report["summary"]["fixable"], report["summary"]["manual"]) == (1, 0)


def test_the_caret_allows_for_chinese_characters(write, att_migrate):
    write({"a.py": "import torch\n变量 = torch.ones(1).cuda()\n"})
    source, caret = att_migrate("analyze").stdout.splitlines()[1:3]
    assert caret.index("^^^^") == source.index("cuda") + len("变量")


def test_the_verdict_names_a_command_that_works(write, att_migrate, tmp_path):
    write({"my project/a.py": CUDA})
    last_line = att_migrate("analyze", "my project", "--chip", "a3").stdout.splitlines()[-1]
    command = shlex.split(last_line[last_line.index("att-migrate") :])
    assert command[-2:] == ["--chip", "a3"]
    att_migrate(*command[1:], status=[0])
    assert ".npu()" in (tmp_path / "my project_npu/a.py").read_text()


def test_language_and_colour(write, att_migrate):
    write({"a.py": CUDA})
    assert "昇腾" in att_migrate("analyze", environment={"LANG": "zh_CN.UTF-8"}).stdout
    assert (
        "昇腾"
        not in att_migrate("analyze", "--lang", "en", environment={"LANG": "zh_CN.UTF-8"}).stdout
    )
    assert "\x1b[" in att_migrate("analyze", "--color", "always").stdout


def test_source_text_cannot_drive_the_terminal(write, att_migrate):
    write({"a.py": "import torch\nx = torch.ones(1).cuda()  # \x1b[2J\n"})
    assert "\x1b" not in att_migrate("analyze", status=[1]).stdout


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["clean.py"], 0),
        (["error.py"], 1),
        (["error.py", "--fail-on", "never"], 0),
        (["error.py", "--ignore", "device"], 0),
        (["warning.py"], 0),
        (["warning.py", "--fail-on", "warning"], 1),
        (["broken.py"], 1),
        (["missing.py"], 2),
        (["clean.py", "--select", "cuda-metod"], 2),
        (["clean.py", "--torch-version", "new"], 2),
        (["clean.py", "--output", "error.py"], 2),
    ],
)
def test_exit_status(write, att_migrate, tmp_path, arguments, status):
    warning = "import torch\ntorch.nn.DataParallel(None)\n"
    write({"clean.py": "x = 1\n", "error.py": CUDA, "warning.py": warning, "broken.py": "def (\n"})
    att_migrate("analyze", *arguments, status=[status])
    assert (tmp_path / "error.py").read_text() == CUDA


def test_bad_files_are_named_and_the_rest_go_on(write, analyze):
    write({"a.py": "x = 1\nif x\n", "b.py": b"x = '\xff\xff'\n", "c.py": CUDA, "d.ipynb": "{"})
    report = analyze(status=[1])
    assert [(error["path"], error["line"]) for error in report["errors"]] == [
        ("a.py", 2),
        ("b.py", 1),
        ("d.ipynb", 1),
    ]
    assert [finding["path"] for finding in report["findings"]] == ["c.py"]


def test_ignored_files_and_environments_are_skipped(write, places, tmp_path):
    names = [
        "a.py",
        "runs/b.py",
        "gen_c.py",
        "gen_kept.py",
        "env/lib/d.py",
        "old/e.py",
        "模型/网络.py",
    ]
    write(
        dict.fromkeys(names, CUDA)
        | {".gitignore": "runs/\ngen_*\n!gen_kept.py\n", "env/pyvenv.cfg": ""}
    )
    os.symlink(tmp_path, tmp_path / "loop")
    assert places("--exclude", "old") == [
        f"{name}:2 cuda-method" for name in ("a.py", "gen_kept.py", "模型/网络.py")
    ]


@pytest.mark.parametrize(
    ("files", "flags", "expected"),
    [
        ({}, [], ("2.13", "2.13", "default")),
        ({"requirements.txt": "torch==2.1.0\n"}, [], ("2.1", "2.1", "requirements")),
        (
            {"requirements.txt": "torch==2.5.1\r\n".encode("utf-16")},
            [],
            ("2.5.1", "2.6", "requirements"),
        ),
        (
            {"pyproject.toml": '[project]\ndependencies = ["torch>=2,<2.9"]\n'},
            [],
            ("2.8", "2.8", "requirements"),
        ),
        ({"requirements.txt": "torch~=2.6.0\n"}, [], ("2.6", "2.6", "requirements")),
        ({"requirements.txt": "torch~=2.6\n"}, [], ("2.13", "2.13", "requirements")),
        ({"pyproject.toml": POETRY + '"2.6.0"'}, [], ("2.6", "2.6", "requirements")),
        ({"pyproject.toml": POETRY + '"^2.6"'}, [], ("2.13", "2.13", "requirements")),
        ({"pyproject.toml": POETRY + '{version = "~2.8"}'}, [], ("2.8", "2.8", "requirements")),
        (
            {"environment.yml": "dependencies:\n  - pytorch::pytorch=2.6\n"},
            [],
            ("2.6", "2.6", "requirements"),
        ),
        (
            {"requirements-dev.txt": "torch==2.8\n", "requirements.txt": "torch==2.6\n"},
            [],
            ("2.6", "2.6", "requirements"),
        ),
        (
            {"requirements.txt": "torch==2.1.0\n"},
            ["--torch-version", "2.7.1"],
            ("2.7.1", "2.7.1", "flag"),
        ),
    ],
)
def test_target(write, analyze, files, flags, expected):
    write({"a.py": CUDA, **files})
    target = analyze("a.py", *flags)["summary"]["target"]
    assert (target["torch_version"], target["table_version"], target["source"]) == expected


def test_names_are_followed_across_files(write, places):
    write(
        {
            "pkg/__init__.py": "from .gpu import *\n",
            "pkg/gpu.py": 'import torch\nbackend = torch.nn\nWHERE = "cuda"\nLABEL = "cuda"\n',
            "train.py": "import pkg\nnet = pkg.backend.DataParallel(None)\n"
            "net.to(pkg.WHERE)\nprint(pkg.LABEL)\n",
        }
    )
    assert places() == ["pkg/gpu.py:3 cuda-device-name", "train.py:2 data-parallel"]


def test_notebook_findings_name_their_cell(write, analyze):
    cells = '{"cell_type": "markdown", "source": "x.cuda()"},'
    cells += '{"cell_type": "code", "source": ["%time 1\\n", "x.cuda()"]}'
    write({"a.ipynb": f'{{"cells": [{cells}], "nbformat": 4}}'})
    assert [(f["cell"], f["line"], f["column"]) for f in analyze()["findings"]] == [(2, 2, 3)]


def test_output_does_not_depend_on_the_thread_count(write, att_migrate):
    source = 'import torch\nfrom m{} import d as e\nd = "cuda"\ntorch.ones(1).to(e)\n'
    write({f"m{i}.py": source.format((i + 1) % 30) for i in range(30)})
    one, many = (att_migrate("analyze", "--jobs", jobs, status=[1]).stdout for jobs in ("1", "8"))
    assert one == many


def test_a_variable_that_a_launcher_only_prints_is_advice(write, places):
    lines = ['echo "on ${0}"', "unset {0}", 'echo go; run "${0}"']
    write({"run.sh": "\n".join(lines).format("CUDA_VISIBLE_DEVICES")})
    assert places("run.sh") == ["run.sh:3 cuda-visible-devices"]


@pytest.mark.parametrize(("file", "is_library"), [("cupy/run.log", True), ("cupy/own.py", False)])
def test_only_a_folder_of_code_hides_a_library(write, analyze, file, is_library):
    write({"a.py": "import cupy\n", file: ""})
    assert bool(analyze()["findings"]) == is_library


def test_classes_and_comments_in_a_gitignore(write, places):
    write({name: CUDA for name in ("v1.py", "vx.py", "wa.py", "wb.py", "#c.py")})
    write({".gitignore": "v[0-9].py\nw[!a].py\n#c.py\n"})
    assert places() == [f"{name}:2 cuda-method" for name in ("#c.py", "vx.py", "wa.py")]


@pytest.mark.parametrize(
    "command", ["pip install -U flash-attn==2.5.0", "python -m pip install numpy 'flash_attn>=2'"]
)
def test_a_launcher_that_installs_a_cuda_package(write, places, command):
    write({"a.py": "import torch\n", "run.sh": f"#!/bin/sh\n{command}\npython a.py\n"})
    assert places() == ["run.sh:2 cuda-requirement"]
