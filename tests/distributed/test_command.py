"""What `--distributed` refuses, recognises and writes, short of running it."""

import ast
import itertools
import json
import operator
import os
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import torch

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures" / "distributed"
FLAT = (FIXTURES / "torch/flat.py").read_text()
HEAD = """import torch
net = torch.nn.Linear(4, 4).cuda()
sgd = torch.optim.SGD(net.parameters(), 0.1)
data = torch.ones(64, 4).cuda()
"""
STEP = "    net(x).sum().backward()\n    sgd.step()\n"
LOOP = "for x in torch.utils.data.DataLoader(data):\n" + STEP


@pytest.fixture
def converted(write, att_migrate, tmp_path):
    def convert(source, *flags):
        write({"train.py": source})
        att_migrate("rewrite", "train.py", "--in-place", "--distributed", *flags)
        return (tmp_path / "train.py").read_text()

    return convert


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (HEAD + "for _ in range(9):\n    x = data\n" + STEP, "train.py:7: not converted"),
        (HEAD.replace(".cuda()", "") + LOOP, "stays on the CPU"),
        (HEAD + LOOP.replace("sgd.step()", "pass"), "no optimiser"),
        (HEAD + LOOP.replace("step()", "step(lambda: net(x).sum())"), "closure"),
        (
            HEAD + "h = 0\nfor x in data:\n    h = net(x + h)\n    h.sum().backward()\n"
            "    h = h.detach()\n    sgd.step()\n",
            "carries its state",
        ),
        (
            HEAD + "def run(trains):\n  for x in data:\n    y = net(x)\n    if trains:\n"
            "      y.sum().backward()\n      sgd.step()\nrun(True)\nrun(False)\n",
            "both training and evaluation",
        ),
        (HEAD, "no backward pass"),
        ("import paddle\npaddle.enable_static()\n", "paddle.enable_static"),
    ],
)
def test_a_refusal_names_the_cause_and_writes_nothing(write, att_migrate, tmp_path, source, cause):
    write({"train.py": source})
    result = att_migrate("rewrite", "train.py", "--in-place", "--distributed", status=[2])
    assert cause in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [source]


@pytest.mark.parametrize(
    "line",
    [
        "torch.distributed.init_process_group('nccl')",
        "import lightning; lightning.Trainer().fit(net)",
        "from accelerate import Accelerator; Accelerator().prepare(net)",
        "from transformers import Trainer\nclass Own(Trainer): ...\nOwn(net).train()",
        "import deepspeed; deepspeed.initialize(model=net)",
        "from paddle.distributed import fleet; fleet.init()",
        "from mindspore.communication.management import init; init()",
    ],
)
def test_a_distributed_script_is_not_wrapped_again(write, att_migrate, tmp_path, line):
    write({"p/train.py": f"{HEAD}{line}\n{LOOP}"})
    assert "not wrapped again" in att_migrate("rewrite", "p", "-o", "a", "--distributed").stdout
    att_migrate("rewrite", "p", "-o", "b")
    assert [path.name for path in (tmp_path / "a").iterdir()] == ["train.py"]
    assert (tmp_path / "a/train.py").read_text() == (tmp_path / "b/train.py").read_text()


def test_several_scripts_need_an_entry(write, att_migrate, tmp_path):
    write({"p/a.py": FLAT, "p/tools/b.py": FLAT, "p/plot.py": HEAD})
    command = ["rewrite", "p", "-o", "out", "--distributed"]
    assert (
        "p/a.py, p/tools/b.py. Choose one with --entry" in att_migrate(*command, status=[2]).stderr
    )
    att_migrate(*command, "--entry", "tools/b.py", status=[0])
    assert os.access(tmp_path / "out/tools/launch_b.sh", os.X_OK)
    assert "start_ranks" not in (tmp_path / "out/a.py").read_text()


def test_a_file_that_was_not_given_is_not_left_behind(att_migrate, tmp_path):
    entry = FIXTURES / "torch/project/train.py"
    result = att_migrate("rewrite", entry, "-o", "a.py", "--distributed", status=[2])
    assert "engine.py must change too" in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_launcher_of_the_user_s_is_kept(write, att_migrate, tmp_path):
    write({"train.py": FLAT, "launch_train.sh": "mine\n"})
    result = att_migrate("rewrite", ".", "--in-place", "--distributed", status=[2])
    assert "launch_train.sh" in result.stderr
    assert (tmp_path / "launch_train.sh").read_text() == "mine\n"
    assert (tmp_path / "train.py").read_text() == FLAT


def test_the_report_places_and_links_each_step(write, att_migrate, tmp_path):
    write({"train.py": HEAD + LOOP})
    att_migrate("rewrite", "train.py", "-o", "out.py", "--distributed", "--report", "r.json")
    report = json.loads((tmp_path / "r.json").read_text())["distributed"]
    lines = {step["id"]: [place["line"] for place in step["places"]] for step in report["steps"]}
    assert lines == {"start": [1], "model": [6], "sampler": [5], "launcher": []}
    assert all(step["link"].startswith("https://") for step in report["steps"])
    assert report["launcher"] == "launch_out.sh"
    assert "learning rate" in report["message"]


FILLED_AT_RANDOM = """\
    import numpy
    rows = numpy.zeros((4, 2))
    for row in range(4):
        rows[row, :] = data[numpy.random.randint(64)]
    x = torch.from_numpy(rows)
"""


@pytest.mark.parametrize("draw", ["    x = data[torch.randint(64, (4,))]\n", FILLED_AT_RANDOM])
def test_random_batches_get_a_seed_for_each_rank(converted, draw):
    source = converted(HEAD + "for _ in range(9):\n" + draw + STEP)
    assert "\nseed_by_rank()\nfor _ in range(9):" in source


def test_loops_over_outside_names_and_parts_of_a_batch_need_nothing(write, att_migrate):
    parts = "    for row in x:\n        net(row)\n"
    write({"train.py": HEAD + "names = [name for name in torch.__dict__]\n" + LOOP + parts})
    printed = att_migrate("rewrite", "train.py", "--in-place", "--distributed", status=[0]).stdout
    assert "No manual steps are left" in printed


@pytest.mark.parametrize(("first", "second"), [("    ", "\t"), ("\t", "    ")])
def test_a_file_may_indent_one_function_with_tabs_and_another_with_spaces(converted, first, second):
    loop = (LOOP + "    torch.save(net, 'net.pt')\n").replace("    ", second)
    body = "".join(second + line for line in loop.splitlines(keepends=True))
    source = converted(f"{HEAD}def other():\n{first}pass\ndef train():\n{body}train()\n")
    assert f"\n{second * 2}if is_main_rank():\n{second * 3}torch.save" in source


KEYWORD_TRAINER = """\
class Base:
    def __init__(self, **parts):
        self.net, self.sgd, self.rate = parts["net"], parts.get("sgd"), parts.pop("rate")
class Trainer(Base):
    def __init__(self, **parts):
        super().__init__(**parts)
    def train(self):
        for x in torch.utils.data.DataLoader(data):
            self.net.forward(x).sum().backward()
            self.net(x)
            self.sgd.step()
            self.rate.step()
Trainer(net=net, sgd=sgd, rate=torch.optim.lr_scheduler.StepLR(sgd, 1)).train()
"""


def test_keyword_arguments_are_told_apart(converted):
    source = converted(HEAD + KEYWORD_TRAINER)
    assert re.findall(r" average_gradients\((self.*)\)", source) == ["self.sgd"]


def test_names_of_the_script_s_own_are_not_taken(converted):
    source = converted("from copy import copy\nsharded = 1\n" + HEAD + LOOP)
    assert "for x in sharded_(torch" in source
    assert '__import__("copy").copy(loader)' in source


def test_text_inside_a_guarded_statement_is_not_indented(converted):
    assert '\n    torch.save("""a\nb""",\n      "c")' in converted(
        HEAD + LOOP + 'torch.save("""a\nb""",\n  "c")\n'
    )


def test_encoding_and_newlines_stay(write, att_migrate, tmp_path):
    source = "# coding: gbk\n# 训练\n" + FLAT
    write({"a/train.py": source.replace("\n", "\r\n").encode("gbk")})
    write({"b/train.py": source.encode("gbk")})
    for folder in "ab":
        att_migrate("rewrite", folder, "--in-place", "--distributed", status=[0])
    plain = (tmp_path / "b/train.py").read_bytes()
    assert (tmp_path / "a/train.py").read_bytes() == plain.replace(b"\n", b"\r\n")


def test_the_launcher_loads_cann_counts_cards_and_quotes_names(write, att_migrate, tmp_path):
    name = "it's $(my) 训练"
    write({f"{name}.py": FLAT, "Ascend/ascend-toolkit/set_env.sh": "export LOADED=$UNSET$1yes\n"})
    write({"python": '#!/bin/sh\nprintf "%s\\n" "$LOADED" "$@"\n'})
    (tmp_path / "python").chmod(0o755)
    att_migrate("rewrite", f"{name}.py", "--in-place", "--distributed", status=[0])
    variables = {"HOME": str(tmp_path), "PYTHON": "./python", "ASCEND_RT_VISIBLE_DEVICES": "2,3,5"}
    words = subprocess.check_output(
        [f"./launch_{name}.sh", "a b"],
        cwd=tmp_path,
        env={"PATH": os.defpath, **variables},
        text=True,
    ).splitlines()
    assert (words[0], words[words.index("--nproc_per_node") + 1]) == ("yes", "3")
    assert words[-2:] == [f"./{name}.py", "a b"]


def test_the_vendor_s_command_line(write, att_migrate, tmp_path):
    write({"net/train.py": FLAT, "out/keep": ""})
    flags = ["-i", "net", "-o", "out", "-v", "2.6.0", "distributed", "-m", "net/train.py"]
    att_migrate("msft", "gpu2npu", *flags, status=[0])
    result = tmp_path / "out/net_msft_multi"
    variables = {"PATH": os.defpath, "HOME": "/", "PYTHON": "echo", "NPROC_PER_NODE": "2"}
    started = subprocess.check_output([result / "run_distributed_npu.sh"], env=variables, text=True)
    assert started.split()[-1] == str(result / "train.py")
    assert "replicated(net)" in (result / "train.py").read_text()


def test_a_diff_shows_only_what_changes_after_the_long_helpers(write, att_migrate, tmp_path):
    before = (FIXTURES / "torch/functions.py").read_text()
    write({"train.py": before})
    diff = att_migrate("rewrite", "train.py", "--distributed", "--diff").stdout
    subprocess.run(["git", "apply"], input=diff.encode(), cwd=tmp_path, check=True)
    after = (tmp_path / "train.py").read_text().splitlines()
    removed = [line[1:] for line in diff.splitlines() if line[:1] == "-" and line[:3] != "---"]
    assert len(after) > before.count("\n") + 100
    assert Counter(removed) == Counter(before.splitlines()) - Counter(after) != Counter()


@pytest.mark.parametrize(
    ("program", "start", "helper"),
    [
        ("mindspore/functional", "import mindspore as ms\nms.set_context(device_id=1)", "own_card"),
        ("torch/flat", 'import os\nopen("log.txt", "w").write("x")', "main_rank_file"),
    ],
)
def test_a_helper_is_defined_before_a_statement_among_the_imports(
    write, att_migrate, tmp_path, program, start, helper
):
    write({"train.py": f"{start}\n" + (FIXTURES / f"{program}.py").read_text()})
    att_migrate("rewrite", "train.py", "--distributed", "--in-place")
    head = (tmp_path / "train.py").read_text().partition("import probe")[0]
    assert head.index(f"def {helper}(") + len("def ") < head.rindex(f"{helper}(")


@pytest.mark.parametrize(
    ("use", "name"),
    [
        ("device", '"npu"'),
        ('device.split(":")[1]', 'own_card("npu:0")'),
        ("device[-1]", 'own_card("npu:0")'),
        ("torch.device(device).index", 'own_card("npu:0")'),
    ],
)
def test_a_card_keeps_a_number_if_the_script_reads_it(converted, use, name):
    start = f'device = "cuda:0"\nnet.to(device)\nprint({use})\n'
    assert f"device = {name}\n" in converted(HEAD + start + LOOP)


BACKWARD = "def back(loss):\n    loss.backward()\n\n\n"


def test_a_step_that_is_left_counts_as_a_warning(write, att_migrate):
    source = (FIXTURES / "torch/own_methods.py").read_text()
    step = re.search(r"^( +)(\w+)\.step\(\)$", source, re.M)
    clip = f'{step[1]}torch.nn.utils.clip_grad_norm_({step[2]}.param_groups[0]["params"], 1)\n'
    # With the backward pass in another function, the averaging cannot follow it directly.
    left = re.sub(r"(\S.*)\.backward\(\)", r"back(\1)", source.replace(step[0], clip + step[0]))
    write({"whole.py": source, "left.py": left.replace("class ", BACKWARD + "class ", 1)})
    flags = ["--distributed", "--diff"]
    assert "clipped before" in att_migrate("rewrite", "left.py", *flags, status=[0]).stderr
    att_migrate("rewrite", "left.py", *flags, "--fail-on", "warning", status=[1])
    att_migrate("rewrite", "whole.py", *flags, "--fail-on", "warning", status=[0])


class Endless(torch.utils.data.Sampler):
    def __iter__(self):
        return itertools.count()


@pytest.mark.parametrize(
    ("sampler", "length"),
    [
        (range(5), 3),
        (torch.utils.data.RandomSampler(range(20001)), 10001),
        (torch.utils.data.RandomSampler(range(99), True, 10**12), 10**12 // 2),
        (Endless(), 0),
    ],
)
def test_two_ranks_share_what_one_process_would_draw(converted, monkeypatch, sampler, length):
    tree = ast.parse(converted(HEAD + LOOP))
    tree.body = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    names = {"torch": torch, "itertools": itertools, "operator": operator}
    exec(compile(tree, "train.py", "exec"), names)
    monkeypatch.setattr(torch.distributed, "get_world_size", lambda: 2)
    shares = []
    for rank in range(2):
        monkeypatch.setattr(torch.distributed, "get_rank", lambda rank=rank: rank)
        share = names["RankSampler"](sampler)
        assert len(share) == length
        shares.append(list(itertools.islice(share, 20000)))
    torch.manual_seed(1)
    expected = list(itertools.islice(sampler, 40000))
    joined = [index for pair in zip(*shares, strict=True) for index in pair]
    assert (joined[: len(expected)], len(joined) - len(expected)) == (expected, len(expected) % 2)


OPTIONAL_DECODER = """\
{start}
if wanted:
    decoder = torch.nn.Linear(4, 4).cuda()
    adam = torch.optim.Adam(decoder.parameters())
for step, x in enumerate(torch.utils.data.DataLoader(data)):
    y = net.forward(x)
    (decoder(y) if wanted else y).sum().backward()
    if step % 2:
        sgd.step()
    if {test}:
        adam.step()
"""


@pytest.mark.parametrize(("start", "test"), [("", "wanted"), ("adam = None", "adam is not None")])
def test_an_optional_optimiser_is_only_named_where_it_steps(converted, start, test):
    source = converted(HEAD + OPTIONAL_DECODER.format(start=start, test=test))
    assert ".backward()\n    average_gradients(sgd)\n    if step" in source
    assert f"    if {test}:\n        average_gradients(adam)\n        adam.step()" in source


def test_only_the_main_rank_shows_progress_and_keeps_a_board(converted):
    imports = "from tqdm import tqdm\nfrom torch.utils.tensorboard import SummaryWriter\n"
    source = converted(
        f"{imports}{HEAD}board = SummaryWriter('runs')\n"
        f"for x in tqdm(torch.utils.data.DataLoader(data), desc='a'):\n{STEP}"
    )
    assert "board = SummaryWriter('runs') if is_main_rank() else silent_logger()" in source
    assert "desc='a', disable=not is_main_rank())" in source
