"""What a folder may hold besides source files, and where output may go."""

import json
import os
import re
import subprocess

import pytest

CUDA = "import torch\ntorch.ones(1).cuda()\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", b"\x7fELF\x02\x01\x01\x00" + bytes(range(256)), "binary"),
        ("a.py", b"x = 1\n\0\n", "NUL"),
        ("a.py", CUDA.encode("utf-16"), "UTF-16"),
        ("a.py", CUDA.encode("utf-16-le"), "UTF-16"),
        ("a.ipynb", b'{"cells": [{"cell_type": "code", "source": ["x', "not a valid notebook"),
        ("a.ipynb", b'{"cells": 3}', "not a valid notebook"),
        ("a.ipynb", b'{"cells": [{"source": "a", "source": ["b"]}]}', "one `source`"),
    ],
    ids=["binary", "nul", "utf-16", "utf-16-without-mark", "cut-notebook", "odd-notebook", "twice"],
)
def test_a_bad_file_is_named_and_left_alone(write, capped, tmp_path, name, content, cause):
    write({name: content, "b.py": CUDA})
    result = capped("rewrite", ".", "--in-place")
    assert result.returncode == 1
    assert re.search(rf"{name}:\d.*{cause}", result.stdout.decode())
    assert (tmp_path / name).read_bytes() == content
    assert ".npu()" in (tmp_path / "b.py").read_text()


def test_pipes_and_broken_links_block_nothing(write, report, capped, tmp_path):
    write({"p/b.py": "import pipe, loop\n" + CUDA})
    for name in ("pipe.py", ".gitignore", "requirements.txt"):
        os.mkfifo(tmp_path / "p" / name)
    for name, target in {"loop.py": "loop.py", "gone.py": "nowhere", "up": ".."}.items():
        (tmp_path / "p" / name).symlink_to(target)
    result = report("p")
    assert {"p/gone.py", "p/loop.py", "p/pipe.py"} <= {error["path"] for error in result["errors"]}
    assert [finding["path"] for finding in result["findings"]] == ["p/b.py"]
    capped("rewrite", "p", "-o", "out")
    assert ".npu()" in (tmp_path / "out/b.py").read_text()


def test_an_unreadable_file_is_an_error_of_its_own(write, build_dir, tmp_path):
    write({"a.py": CUDA, "b.py": CUDA})
    (tmp_path / "a.py").chmod(0)
    # Root may read anything, unless it gives that right up.
    plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.getuid() == 0)
    command = [*plain, build_dir.resolve() / "att-migrate", "analyze", "--format", "json"]
    result = subprocess.run([*command, "--no-cache"], cwd=tmp_path, capture_output=True)
    found = json.loads(result.stdout)
    assert result.returncode == 2
    assert [error["path"] for error in found["errors"]] == ["a.py"]
    assert [finding["path"] for finding in found["findings"]] == ["b.py"]


def test_a_link_out_of_the_project_is_not_written_through(write, capped, tmp_path):
    write({"theirs/a.py": CUDA, "p/own/b.py": CUDA})
    (tmp_path / "p/a.py").symlink_to("../theirs/a.py")
    (tmp_path / "p/b.py").symlink_to("own/b.py")
    capped("rewrite", "p", "-o", "out")
    assert ".npu()" in (tmp_path / "out/a.py").read_text()
    result = capped("rewrite", "p", "--in-place")
    assert result.returncode == 1 and b"link to a file outside the project" in result.stdout
    assert (tmp_path / "theirs/a.py").read_text() == CUDA
    assert (tmp_path / "p/b.py").is_symlink() and ".npu()" in (tmp_path / "p/b.py").read_text()
    capped("rewrite", "p/a.py", "--in-place")
    assert ".npu()" in (tmp_path / "theirs/a.py").read_text()


def test_output_inside_the_input_is_not_copied_into_itself(write, capped, tmp_path):
    write({"a.py": CUDA})
    for flags in ([], ["--force"]):
        assert capped("rewrite", ".", "-o", "out/npu", *flags).returncode == 0
        files = [str(f.relative_to(tmp_path)) for f in tmp_path.rglob("*") if f.is_file()]
        assert sorted(files) == ["a.py", "out/npu/a.py"]


def test_output_that_is_the_input_by_a_link_is_refused(write, capped, tmp_path):
    write({"p/a.py": CUDA})
    (tmp_path / "same").symlink_to("p")
    assert capped("rewrite", "p", "-o", "same", "--force").returncode == 2
    assert (tmp_path / "p/a.py").read_text() == CUDA


def test_a_closed_pipe_ends_nothing(write, capped, tmp_path):
    write({"a.py": CUDA})
    reader, writer = os.pipe()
    os.close(reader)
    found = capped("analyze", stdout=writer)
    assert (found.returncode, found.stderr) == (1, b"")
    done = capped("rewrite", "a.py", "--in-place", "--report", "r.json", stdout=writer)
    os.close(writer)
    assert done.returncode == 0 and json.loads((tmp_path / "r.json").read_text())["changes"]


def test_a_full_device_is_a_failure(write, capped):
    write({"a.py": CUDA})
    with open("/dev/full", "w") as full:
        result = capped("analyze", stdout=full)
    assert result.returncode == 2 and b"cannot write" in result.stderr


FORMATS = ["text", "json", "sarif", "csv", "github", "markdown", "html"]


@pytest.mark.parametrize(
    "command",
    [
        *(["analyze", "--format", name] for name in FORMATS),
        ["rewrite", ".", "--check"],
        ["rewrite", ".", "--in-place"],
        ["rewrite", ".", "--diff", "--color", "always"],
    ],
    ids=" ".join,
)
def test_control_characters_never_come_out_raw(write, capped, command):
    controls = "\x1b]0;x\x07\x9b2J\x08\x7f\u202e"
    code = f"import torch\ntorch.ones(1).cuda()  # {controls}\nf('cuda', '{controls}')\n"
    write({f"a{controls}.py": code, f"b{controls}.py": f"x = {controls}\n"})
    result = capped(*command)
    shown = re.sub(r"\x1b\[[\d;]*m", "", (result.stdout + result.stderr).decode())
    assert ".py" in shown
    assert re.findall("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202e]", shown) == []
