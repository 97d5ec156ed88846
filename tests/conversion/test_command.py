"""What `--to mindspore` reports and writes. No framework runs here."""

import ast
import json
import runpy

import pytest

MODEL = """\
# 模型
import torch
from torch import nn


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(
            3,  # 输入
            8,
            kernel_size=3,
        )

    def forward(self, x):
        try:
            x = torch.exp(x)
        except ValueError:
            pass
        return torch.fft.rfft(self.conv(x))
"""

STEP = """\
import torch

model = torch.nn.Linear(2, 1)
optimizer = torch.optim.SGD(model.parameters(), 0.1)
"""


def rewrite(att_migrate, tmp_path, name="a.py", status=(0, 1)):
    command = ["rewrite", name, "-o", "out/" + name, "--to", "mindspore", "--report", "r.json"]
    (tmp_path / "out").mkdir(exist_ok=True)
    att_migrate(*command, "--force", status=status)
    return (tmp_path / "out" / name).read_bytes(), json.loads((tmp_path / "r.json").read_bytes())


def test_analyze_tells_how_each_api_fits_and_what_graph_mode_refuses(att_migrate, write):
    write({"a.py": MODEL})
    report = json.loads(att_migrate("analyze", "--to", "mindspore", "--format", "json").stdout)
    fits = {row["api"]: row for row in report["summary"]["conversion"]}
    assert (fits["torch.exp"]["fit"], fits["torch.exp"]["counterpart"]) == ("exact", "ops.exp")
    assert fits["torch.nn.Conv2d"]["fit"] == "adapted"
    assert "no bias by default" in fits["torch.nn.Conv2d"]["note"]
    assert fits["torch.fft.rfft"]["fit"] == "missing"
    found = {(one["rule"], one["line"], one["severity"]) for one in report["findings"]}
    assert {
        ("graph-unsupported-syntax", 16, "warning"),
        ("conversion-missing", 20, "error"),
    } <= found

    text = att_migrate("analyze", "--to", "mindspore").stdout
    assert "Has no counterpart:\n  torch.fft.rfft (1)" in text
    assert "--to mindspore" in text.splitlines()[-1]
    chinese = att_migrate("analyze", "--to", "mindspore", "--lang", "zh").stdout
    assert "没有对应的写法" in chinese and "仅在图模式下" in chinese
    assert "conversion" not in att_migrate("analyze", "--format", "json").stdout


def test_a_counterpart_that_cannot_be_compiled_is_named(att_migrate, write):
    write({"a.py": MODEL.replace("torch.exp(x)", "torch.einsum('ij->ji', x)")})
    text = att_migrate("analyze", "--to", "mindspore").stdout
    assert "In graph mode only: The graph compiler cannot follow the counterpart of" in text


def test_a_name_with_two_imports_is_not_left_unbound(att_migrate, write, tmp_path):
    source = "try:\n    from torch.hub import fetch\nexcept ImportError:\n"
    write({"a.py": source + "    from torch.utils.model_zoo import fetch\nfetch(1)\n"})
    assert b'not_converted("torch.hub.fetch")(1)' in rewrite(att_migrate, tmp_path, status=[1])[0]


def test_what_is_left_is_marked_listed_and_fails_there(att_migrate, write, tmp_path):
    source = "import torch\n\n\nclass Own(torch.autograd.Function):\n    pass\n\n\n"
    write({"a.py": source + "def f(x):\n    return torch.fft.rfft(x)\n"})
    text, report = rewrite(att_migrate, tmp_path, status=[1])
    lines = text.decode().splitlines()
    assert [step["rule"] for step in report["manual_steps"]] == ["conversion-missing"] * 2
    for step in report["manual_steps"]:
        assert step["path"] == "out/a.py"
        assert "TODO(mindspore)" in lines[step["line"] - 2]
    module = runpy.run_path(tmp_path / "out/a.py")
    with pytest.raises(NotImplementedError, match="torch.fft.rfft"):
        module["f"](1)
    with pytest.raises(NotImplementedError, match="torch.autograd.Function"):
        module["Own"]()


USES_OF_LIBRARIES = """\
import os, timm
import pytorch_lightning as pl
from timm.models.layers import DropPath
try:
    from apex import amp
except ImportError:
    amp = None

class Task(pl.LightningModule):
    pass

def backbone():
    return timm.create_model("resnet18")

def layer():
    return DropPath(0.1)
"""


def test_a_library_built_on_torch_fails_where_it_is_used(att_migrate, write, tmp_path):
    write({"a.py": USES_OF_LIBRARIES})
    text, report = rewrite(att_migrate, tmp_path, status=[1])
    assert text.count(b"TODO(mindspore)") == len(report["manual_steps"]) == 4
    assert all("needs torch" in step["message"] for step in report["manual_steps"])
    module = runpy.run_path(tmp_path / "out/a.py")
    assert module["amp"] is None and module["os"]
    for name, api in [("Task", "LightningModule"), ("backbone", "timm"), ("layer", "DropPath")]:
        with pytest.raises(NotImplementedError, match=api):
            module[name]()


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("def update(loss):\n    loss.backward()\n    optimizer.step()\n", "not computed in this"),
        ("model(torch.ones(2)).backward(torch.ones(1))\n", "without arguments"),
        (
            "kept = []\nfor _ in range(3):\n    kept.append(model(torch.ones(2)))\n"
            "def finish():\n    loss = sum(kept)\n    loss.backward()\n"
            "    optimizer.step()\nfinish()\n",
            "forward pass at a.py:7",
        ),
    ],
)
def test_a_gradient_that_would_be_lost_is_a_manual_step(att_migrate, write, tmp_path, rest, cause):
    write({"a.py": STEP + rest})
    text, report = rewrite(att_migrate, tmp_path, status=[1])
    assert any(cause in step["message"] for step in report["manual_steps"])
    assert b"value_and_grad" not in text and b'not_converted("torch.Tensor.backward"' in text


@pytest.mark.parametrize(
    ("encoding", "newline", "indent"),
    [("gbk", "\n", "    "), ("utf-8-sig", "\r\n", "    "), ("utf-8", "\n", "\t")],
)
def test_files_as_people_save_them(att_migrate, write, tmp_path, encoding, newline, indent):
    source = MODEL + STEP + "for x in torch.ones(3, 2):\n    loss = model(x).sum()  # 损失\n"
    source += "    loss.backward()\n    optimizer.step()\n"
    write({"a.py": source})
    clean = rewrite(att_migrate, tmp_path)[0].decode()
    assert "            3,  # 输入\n            8,\n" in clean and "sum()  # 损失\n" in clean

    def saved(text):
        return text.replace("    ", indent).replace("\n", newline).encode(encoding)

    write({"a.py": saved(source)})
    assert rewrite(att_migrate, tmp_path)[0] == saved(clean)


def test_a_second_run_changes_nothing_and_the_users_script_stays(att_migrate, write, tmp_path):
    write({"p/a.py": MODEL, "q/a.py": MODEL, "q/convert_checkpoint.py": "mine = 1\n"})
    listed = att_migrate("rewrite", "p", "--check", "--to", "mindspore").stdout
    assert listed.split() == ["p/a.py", "p/convert_checkpoint.py"]
    for folder in "pq":
        att_migrate("rewrite", folder, "--in-place", "--to", "mindspore")
    assert "def read_checkpoint" in (tmp_path / "p/convert_checkpoint.py").read_text()
    assert (tmp_path / "q/convert_checkpoint.py").read_text() == "mine = 1\n"
    assert att_migrate("rewrite", "p", "--diff", "--to", "mindspore").stdout == ""


def test_one_file_names_the_others_that_must_follow(att_migrate, write, tmp_path):
    write({"a.py": "from b import Net\n\nNet().eval()\n", "b.py": MODEL})
    text, report = rewrite(att_migrate, tmp_path, status=[1])
    assert b"Net().set_train(False)" in text
    assert [other["path"] for other in report["other_files"]] == ["b.py"]


def test_a_notebook_is_converted_cell_by_cell(att_migrate, write, tmp_path):
    sources = ["import torch\n%time 1", "x = torch.ones(2).size(0)"]
    cells = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": one} for one in sources]
    write({"a.ipynb": json.dumps({"cells": cells, "metadata": {}, "nbformat": 4})})
    text, _ = rewrite(att_migrate, tmp_path, "a.ipynb", status=[0])
    first, second = ("".join(cell["source"]) for cell in json.loads(text)["cells"])
    assert first == "from mindspore import ops\n%time 1"
    assert ast.parse(second) and second == "x = ops.ones(2).shape[0]"


def test_comments_hide_findings_and_an_old_release_is_warned_of(att_migrate, write):
    write(
        {"a.py": "import torch\n\ntorch.fft.rfft(1)  # att-migrate: ignore[conversion-missing]\n"}
    )
    command = ["analyze", "--to", "mindspore", "--format", "json", "--mindspore-version", "2.4"]
    report = json.loads(att_migrate(*command).stdout)
    assert [one["rule"] for one in report["findings"]] == [
        "conversion-differs",
        "conversion-needed",
    ]
    assert report["summary"]["suppressed"] == 1


OWN_STEP = """\
class Net(torch.nn.Module):
    def step(self, optimizer):
        print(optimizer)
net = Net()
model(torch.ones(2)).sum().backward()
net.step(optimizer)
"""


def test_a_layer_s_own_step_method_is_no_update(att_migrate, write, tmp_path):
    write({"a.py": STEP + OWN_STEP})
    source, report = rewrite(att_migrate, tmp_path)
    assert b"None, tuple(model.trainable_params()))" in source
    assert [step["rule"] for step in report["manual_steps"]] == ["conversion-differs"]


def test_a_tensor_that_each_turn_makes_anew_needs_no_write(att_migrate, write, tmp_path):
    loop = "for k in (1, 5):\n    hits = torch.ones(k).sum()\n    print(hits.mul_(100))\n"
    write({"a.py": "import torch\n" + loop})
    assert b"    print(hits * 100)\n" in rewrite(att_migrate, tmp_path)[0]


def test_a_residual_sum_stays_as_it_is(att_migrate, write, tmp_path):
    block = "x = torch.ones(2)\nskip = x\nx = x * 2\nx += skip\nprint(x, skip)\n"
    write({"a.py": "import torch\n" + block})
    assert b"\nx += skip\n" in rewrite(att_migrate, tmp_path)[0]


@pytest.mark.parametrize(
    ("statement", "rule"),
    [("x.unsqueeze_(0)", "conversion-differs"), ("x.mul_(2).squeeze_()", "conversion-missing")],
)
def test_a_new_shape_for_a_shared_tensor_is_reported(att_migrate, write, tmp_path, statement, rule):
    write({"a.py": f"import torch\ndef f(x: torch.Tensor):\n    {statement}\n"})
    (step,) = rewrite(att_migrate, tmp_path)[1]["manual_steps"]
    assert step["rule"] == rule and "keep the old shape" in step["message"]
