"""Code that is huge or knotted is analysed, or refused with the limit that it is past."""

import os

import pytest
from speed.hostile import SHAPES

CUDA = "import torch\ntorch.ones(1).cuda()\n"
HUGE = [
    *("comment_run", "comments_in_block", "sum", "call_chain", "attribute_chain", "long_string"),
    *("joined_strings", "doubling_string", "assignment_chain", "import_cycle", "star_cycle"),
    *("class_depth", "class_diamond"),
]


@pytest.mark.parametrize(
    ("shape", "size"), [(name, 100_000 if name in HUGE else 2000) for name in SHAPES]
)
def test_a_hostile_shape_is_analysed_to_its_end(write, report, shape, size):
    files = SHAPES[shape](size)
    write(files)
    result = report()
    assert result["errors"] == [] or shape in ("callbacks", "targets")
    if "main.py" in files and not result["errors"]:
        last = ("cuda-method", "main.py", files["main.py"].count("\n"))
        assert last in [(f["rule"], f["path"], f["line"]) for f in result["findings"]]


@pytest.mark.parametrize("mask", ["~" * 50_000 + "m", "m" + " & m" * 100_000], ids=["not", "and"])
def test_a_mask_may_have_any_length(write, report, mask):
    write({"a.py": f"{CUDA}x[{mask}]\n"})
    assert "cuda-method" in [finding["rule"] for finding in report()["findings"]]


def test_a_name_is_followed_through_any_number_of_calls(write, report):
    write({"a.py": SHAPES["call_diamond"](5000)["main.py"] + "def f5000(d): return d\n"})
    assert "cuda-device-name" in [finding["rule"] for finding in report()["findings"]]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", "x = " + "(" * 100_000, "200"),
        ("a.py", "".join(" " * depth + "if x:\n" for depth in range(1000)), "99 deep"),
        ("a.py", SHAPES["callbacks"](20_000)["main.py"], "too intricate"),
        ("a.py", SHAPES["attribute_writes"](20_000)["main.py"], "too intricate"),
        ("a.ipynb", '{"cells": ' + "[" * 1_000_000, "not a valid notebook"),
        ("a.yaml", "cuda: " + "[" * 100_000, "deep"),
        ("a.json", '{"cuda": ' + "[" * 100_000, "invalid JSON"),
        ("a.toml", "cuda = " + "[" * 100_000, "depth"),
        ("a.toml", "cuda." * 200_000 + "a = 1", "over 32 parts"),
        ("a.toml", "[" + "'cuda' . " * 100_000 + "a]", "over 32 parts"),
    ],
    ids=lambda value: value[:20],
)
def test_past_a_limit_the_file_is_refused_and_the_rest_go_on(write, report, name, content, cause):
    write({name: content, "b.py": CUDA})
    result = report()
    (error,) = result["errors"]
    assert error["path"] == name and cause in error["message"]
    assert [finding["path"] for finding in result["findings"]] == ["b.py"]


def test_a_file_over_the_size_limit_is_not_read(write, report, tmp_path):
    write({"a.py": ""})
    os.truncate(tmp_path / "a.py", 8 << 30)
    assert "limit of 64 MiB" in report()["errors"][0]["message"]


def test_a_file_that_does_not_fit_in_memory_costs_no_other(write, report):
    write({"a.py": "x = [" + "1," * 8_000_000 + "]\n", "b.py": CUDA})
    result = report(memory=400 << 20)
    assert [(e["path"], "memory" in e["message"]) for e in result["errors"]] == [("a.py", True)]
    assert [finding["path"] for finding in result["findings"]] == ["b.py"]


def alias_bomb(leaf):
    levels = [f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(30)]
    return "\n".join([f"a0: &a0 {leaf}", *levels]) + "\n"


@pytest.mark.parametrize(
    ("pack", "cause"),
    [
        (alias_bomb("x"), "1000000"),
        ("rules: " + "[" * 100_000, "deep"),
        ("#" * (17 << 20), "16 MiB"),
    ],
    ids=["aliases", "depth", "size"],
)
def test_a_pack_past_a_limit_is_refused(write, capped, pack, cause):
    write({"pack.yaml": pack, "a.py": CUDA})
    result = capped("analyze", "a.py", "--rules", "pack.yaml")
    assert result.returncode == 2
    assert b"pack.yaml" in result.stderr and cause.encode() in result.stderr


def test_the_aliases_of_a_config_are_never_written_out(write, report):
    write({"a.yaml": alias_bomb("{backend: nccl}")})
    assert [finding["line"] for finding in report()["findings"]] == [1]
