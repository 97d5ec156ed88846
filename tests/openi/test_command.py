"""`--platform` on the command line, in the reports and in the vendor's form."""

import ast
import json
import re
import shutil

import pytest
from openi.cloud import FIXTURES, TESTS

PLAIN = (FIXTURES / "plain" / "train.py").read_text()
TRAINS = "import torch\ntorch.nn.Linear(1, 1)(torch.ones(1)).backward()\ntorch.save({}, 'a.pt')\n"
KEYS = ["MADEUPKEY00000000001", "madeUpSecret0002"]
WITH_KEYS = f"""import moxing as mox, torch
SECRET = "{KEYS[1]}"
mox.file.set_auth(ak="{KEYS[0]}", sk=SECRET); x = torch.ones(1).cuda()
torch.save(x, "a.pt")
"""


def test_the_report_lists_the_task_form(make_job, att_migrate, tmp_path):
    [job] = make_job("openi", fixture="torch")["jobs"]
    form = {field["id"]: field["value"] for field in job["form"]}
    assert form["boot_file"] == "train.py"
    assert form["datasets"] == "`fish`, for `datasets/fish`; `birds`, for `datasets/birds`"
    assert form["models"] == "`start.pth`, for `pretrained/start.pth`"
    assert form["files"] == "`openi_job.py`, `config.yaml`"
    steps = [step["id"] for step in job["steps"]]
    assert steps == ["start", "arguments", "dataset", "weights", "output"]
    command = ["rewrite", "laptop", "--check", "--platform", "openi", "--report", "r.html"]
    assert "启动文件：train.py" in att_migrate(*command, "--lang", "zh").stderr
    assert "`start.pth`" in (tmp_path / "r.html").read_text("utf-8")


def test_the_rewrite_answers_the_analysis(make_job, att_migrate):
    make_job("openi-qizhi", fixture="torch")

    def rules(*arguments):
        printed = att_migrate("analyze", *arguments, "--select", "openi", "--format", "json").stdout
        return {finding["rule"] for finding in json.loads(printed)["findings"]}

    assert rules("laptop") == set()
    expected = {"strict-parser", "missing-argument", "local-path", "lost-output"}
    assert rules("laptop", "--platform", "openi-qizhi") == {f"openi-{name}" for name in expected}
    assert rules("job") == rules("job", "--platform", "openi-qizhi") == set()


def test_the_config_names_a_platform(write, att_migrate):
    write({"train.py": PLAIN, "att-migrate.yaml": "platform: openi-c2net\n"})
    assert "--model_url" in att_migrate("analyze", status=[1]).stdout


def test_projects_without_a_cloud_get_no_finding(att_migrate):
    folders = [FIXTURES.parent / name for name in ("demo", "distributed", "devices")]
    printed = att_migrate("analyze", *folders, "--select", "openi", "--format", "json").stdout
    report = json.loads(printed)
    assert report["findings"] == []
    assert report["summary"]["files"] > 30


def test_a_job_changes_its_platform(make_job, att_migrate):
    make_job("openi-qizhi", "--dataset", "Wrens", fixture="plain")
    result = att_migrate("rewrite", "job", "--diff", "--platform", "openi-c2net")
    assert "`Wrens`, for `birds`" in result.stderr
    [removed, added] = re.findall(r"^[-+](?![-+])(.*)", result.stdout, re.M)
    assert removed.replace("openi-qizhi", "openi-c2net") == added


def test_one_file_gets_the_helper_beside_it(write, att_migrate, tmp_path):
    write({"train.py": PLAIN, "out/.keep": ""})
    printed = att_migrate("rewrite", "train.py", "-o", "out/boot.py", "--platform", "openi").stdout
    assert "Boot file: boot.py" in printed
    helper = (tmp_path / "out/openi_job.py").read_text("utf-8")
    ast.parse(helper, feature_version=(3, 7))
    assert not (tmp_path / "openi_job.py").exists()


def test_one_file_names_what_other_files_need(write, att_migrate):
    write({"train.py": "import saving\nsaving.save()\n"})
    write({"saving.py": "def save():\n    open('/runs/a.txt', 'w')\n"})
    command = [
        "rewrite",
        "train.py",
        "-o",
        "boot.py",
        "--platform",
        "openi",
        "--fail-on",
        "warning",
    ]
    assert "saving.py:2: `/runs/a.txt` must be moved" in att_migrate(*command, status=[1]).stdout


def test_the_users_helper_is_never_replaced(write, att_migrate, tmp_path):
    write({"train.py": PLAIN, "openi_job.py": "mine = 1\n"})
    command = ["rewrite", ".", "--in-place", "--force", "--platform", "openi"]
    assert "openi_job.py: the job's helper" in att_migrate(*command, status=[2]).stderr
    assert (tmp_path / "train.py").read_text() == PLAIN
    (tmp_path / "openi_job.py").unlink()
    att_migrate(*command, status=[0])
    edited = (tmp_path / "openi_job.py").read_text("utf-8") + "mine = 1\n"
    write({"train.py": PLAIN, "openi_job.py": edited})
    att_migrate(*command, status=[0])
    assert (tmp_path / "openi_job.py").read_text("utf-8") == edited


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.py --diff --dataset Birds", "need --platform"),
        (". --diff --entry a.py", "--entry requires --distributed, --platform"),
        ("- --platform openi", "so it needs files"),
        (". --diff --platform openi", "a.py, b.py. Choose one with --entry"),
        (". --diff --platform openi --entry c.py", "c.py is not among the Python scripts"),
        ("a.py --diff --platform openi --dataset ../x", "as NAME or NAME=PATH"),
        ("a.py --diff --platform openi --pretrain m=b.pt", "the script reads no such path"),
    ],
)
def test_bad_usage(write, att_migrate, arguments, message):
    write({"a.py": TRAINS, "b.py": TRAINS})
    assert message in att_migrate("rewrite", *arguments.split(), status=[2]).stderr


@pytest.mark.parametrize(
    ("encoding", "newline", "indent"), [("gbk", "\r\n", "    "), ("utf-8-sig", "\n", "\t")]
)
def test_a_file_keeps_its_form(write, att_migrate, tmp_path, encoding, newline, indent):
    def saved(text):
        return text.replace("    ", indent).replace("\n", newline).encode(encoding)

    text = "#!/usr/bin/env python\n" + PLAIN.replace("./birds", "./鸟类").replace(
        "runs", "r" * 40 + "/a"
    )
    write({"a/train.py": text, "b/train.py": saved(text)})
    for folder in "ab":
        att_migrate("rewrite", folder, "--in-place", "--platform", "openi", status=[0])
    clean = (tmp_path / "a/train.py").read_text("utf-8")
    assert '{"鸟类/": "鸟类"}' in clean
    assert (tmp_path / "b/train.py").read_bytes() == saved(clean)


def test_names_stay_text(write, att_migrate, tmp_path):
    name = "a\"); print('x') # \\ {b}"
    write({"train.py": PLAIN})
    att_migrate("rewrite", ".", "--in-place", "--platform", "openi", "--dataset", name)
    nodes = ast.walk(ast.parse((tmp_path / "train.py").read_text()))
    assert name in [node.value for node in nodes if isinstance(node, ast.Constant)]


def test_no_report_shows_a_key(write, att_migrate, tmp_path):
    write({"net/train.py": WITH_KEYS, "out/.keep": ""})
    printed = []
    for form in ("text", "json", "sarif", "html", "csv", "github", "markdown"):
        printed.append(att_migrate("analyze", "net", "--format", form).stdout)
        assert "openi-access-key" in printed[-1]
    printed.append(att_migrate("analyze", "net", "--ignore", "openi", "--format", "html").stdout)
    att_migrate("analyze", "net", "--write-baseline", "r.baseline")
    for report in ("r.json", "r.html"):
        result = att_migrate("rewrite", "net", "--diff", "--platform", "openi", "--report", report)
        assert "access keys are hidden" in result.stderr
        printed += [result.stdout, result.stderr]
    result = att_migrate("msft", "gpu2npu", "-i", "net", "-o", "out", "-v", "2.6.0", "-m")
    reports = [*tmp_path.glob("r.*"), *tmp_path.glob("out/*/transplant_result_file/*")]
    printed += [result.stderr, *(path.read_text("utf-8") for path in reports)]
    assert len(reports) > 5
    assert not [key for key in KEYS for text in printed if key in text]
    assert all(key in (tmp_path / "out/net_msft/train.py").read_text() for key in KEYS)


def test_the_vendors_modelarts_flag(att_migrate, write, cloud_of, tmp_path):
    shutil.copytree(FIXTURES / "plain", tmp_path / "net")
    write({"net/tools/other.py": PLAIN, "out/.keep": ""})
    command = ["msft", "gpu2npu", "-i", "net", "-o", "out", "-v", "2.6.0", "--modelarts"]
    assert "Boot file: tools/other.py" in att_migrate(*command, status=[0]).stderr
    cloud = cloud_of("modelarts")
    cloud.add_dataset("Birds", {"train/a.txt": "wren"})
    for script in ("train.py", "tools/other.py"):
        shutil.rmtree(cloud.results, ignore_errors=True)
        cloud.run(tmp_path / "out/net_msft" / script)
        assert cloud.saved()["runs/model.txt"] == b"WREN"


@pytest.mark.parametrize("page", ["openi.md", "openi.zh.md"])
def test_the_walk_through_is_real(write, att_migrate, tmp_path, page):
    text = (TESTS.parent / "docs" / page).read_text("utf-8")
    shown = re.search(r"```diff\n(.*?)```", text, re.S)[1].splitlines(keepends=True)
    write({"train.py": "".join(line[1:] for line in shown if not line.startswith("+"))})
    flags = ["--platform", "openi", "--dataset", "Birds", "--lang", "zh" if "zh" in page else "en"]
    printed = att_migrate("rewrite", "train.py", "--in-place", *flags).stdout
    assert re.search(r"```text\n(.*?)```", text, re.S)[1] in printed
    expected = "".join(line[1:] for line in shown if not line.startswith("-"))
    assert (tmp_path / "train.py").read_text() == expected


def test_a_boot_file_with_a_relative_import_is_a_manual_step(write, att_migrate):
    write(
        {"tool/__init__.py": "", "tool/a.py": "", "tool/__main__.py": "from . import a\n" + TRAINS}
    )
    command = ["rewrite", ".", "--diff", "--platform", "openi", "--entry", "tool/__main__.py"]
    assert "tool/__main__.py:1: A boot file cannot use a relative" in att_migrate(*command).stderr
