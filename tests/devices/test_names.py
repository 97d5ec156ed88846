"""Which "gpu" and "GPU" change, in projects that are rewritten but not run."""

import argparse

import pytest

PADDLE = """\
import argparse
import paddle

parser = argparse.ArgumentParser()
parser.add_argument("--device", default="gpu", choices=["cpu", "gpu"])
args = parser.parse_args()
if args.device == "gpu":
    paddle.set_device(args.device)
"""
TORCH = """\
import torch

def move(tensor, cfg):
    return tensor.half() if cfg["device"] == "gpu" else tensor.to(cfg["device"])
"""
MINDSPORE = """\
import mindspore as ms
from mindspore.communication import init

def start(config):
    ms.set_context(device_target=config["device_target"])
    if config["device_target"] == "GPU":
        init("nccl")
"""
PADDLE_WITH_NPU = """\
import paddle

def predictor(args, config):
    if args.get("use_gpu"):
        config.enable_use_gpu(100, 0)
        paddle.device.cuda.synchronize()
    elif args.get("use_npu"):
        config.enable_custom_device("npu")
    if args.get("use_tensorrt"):
        config.enable_tensorrt_engine()
    if paddle.is_compiled_with_cuda():
        print(paddle.device.cuda.memory_reserved())

def train(cfg):
    assert cfg["device"] in ["cpu", "gpu", "npu"]
    paddle.set_device(cfg["device"])
    if cfg["device"] == "gpu":
        print(paddle.device.cuda.max_memory_allocated())
"""
CUDA_ONLY = """\
import paddle

if paddle.is_compiled_with_cuda():
    print(paddle.get_cudnn_version())

def choose(facts):
    paddle.set_device("gpu" if facts["is_compiled_with_cuda"] else "cpu")
"""
DALI = """\
import paddle
from nvidia.dali import fn

assert "gpu" in paddle.get_device()
fn.resize(device="gpu")
"""


@pytest.fixture
def rewrite(write, att_migrate, tmp_path):
    """Returns the files that changed."""

    def run(files, style="npu"):
        write(files)
        att_migrate("rewrite", ".", "--in-place", "--style", style)
        after = {name: (tmp_path / name).read_text() for name in files}
        return {name: text for name, text in after.items() if text != files[name]}

    return run


@pytest.mark.parametrize("style", ["npu", "portable"])
@pytest.mark.parametrize(
    "files",
    [
        pytest.param({"a.py": TORCH, "a.yaml": "device: gpu\n"}, id="torch"),
        pytest.param({"a.py": PADDLE_WITH_NPU, "a.yaml": "device: gpu\n"}, id="paddle-with-npu"),
        pytest.param({"a.py": CUDA_ONLY}, id="cuda-only-code"),
        pytest.param({"a.py": DALI}, id="dali"),
        pytest.param(
            {"a.py": MINDSPORE, "a.yml": "device_target: GPU", "b.yml": "device_target: Ascend"},
            id="mindspore-with-ascend-config",
        ),
        pytest.param(
            {"a.py": MINDSPORE.replace('] == "', '].upper() == "'), "a.yml": "device_target: GPU"},
            id="upper-case-would-spoil-ascend",
        ),
        pytest.param(
            {"a.py": PADDLE.replace('== "gpu":', '== "gpu":  # att-migrate: ignore[device]')},
            id="one-name-suppressed",
        ),
        pytest.param({"a.py": PADDLE, "b.py": TORCH, "a.yaml": "device: gpu\n"}, id="whose-config"),
    ],
)
def test_it_is_left_alone(rewrite, files, style):
    assert rewrite(files, style) == {}


def test_a_config_that_stays_on_the_gpu_is_a_step_unless_it_is_named_so(write, att_migrate):
    configs = dict.fromkeys(["small.yml", "big_gpu.yml"], "device_target: GPU")
    write({"a.py": MINDSPORE, "run.sh": "python a.py --device_target=Ascend\n", **configs})
    printed = att_migrate("analyze").stdout
    assert "small.yml:1:16: warning[mindspore-device-target]" in printed
    assert "big_gpu.yml" not in printed


@pytest.mark.parametrize(
    ("setter", "gpu", "npu"),
    [
        ("import paddle\npaddle.set_device({})", "gpu", "npu"),
        ("import mindspore\nmindspore.set_context(device_target={})", "GPU", "Ascend"),
    ],
)
def test_a_default_changes_if_a_launcher_gives_its_option_the_npu(rewrite, setter, gpu, npu):
    script = (
        "import argparse\nparser = argparse.ArgumentParser()\n"
        f'parser.add_argument("--device_target", default="{gpu}")\n'
        "args = parser.parse_args()\n" + setter.format("args.device_target") + "\n"
    )
    launchers = {f"{name}.sh": f"python a.py --device_target={name}\n" for name in (gpu, npu)}
    assert rewrite({"a.py": script, **launchers}) == {"a.py": script.replace(gpu, npu)}


def test_each_folder_keeps_its_framework_s_names(rewrite):
    changed = rewrite(
        {
            "paddle_job/a.py": PADDLE,
            "paddle_job/a.yaml": "device: gpu\n",
            "mind_job/a.py": MINDSPORE,
            "mind_job/run.sh": "python a.py --device_target=GPU\n",
            "torch_job/a.py": TORCH,
            "torch_job/a.yaml": "device: gpu\n",
        }
    )
    assert changed == {
        "paddle_job/a.py": PADDLE.replace("gpu", "npu"),
        "paddle_job/a.yaml": "device: npu\n",
        "mind_job/a.py": MINDSPORE.replace("GPU", "Ascend").replace("nccl", "hccl"),
        "mind_job/run.sh": "python a.py --device_target=Ascend\n",
    }


def test_a_paddle_name_that_stays_does_not_hold_up_pytorch(rewrite):
    torch = 'import torch\n\ndef move(x, cfg):\n    return x.to(cfg["device"])\n'
    files = {"p/a.py": PADDLE_WITH_NPU, "p/a.yaml": "device: gpu\n", "t/a.py": torch}
    assert rewrite({**files, "t/a.yaml": "device: cuda\n"})["t/a.yaml"] == "device: npu\n"


def test_a_helper_without_imports_follows_its_importer(rewrite):
    helper = "def move(batch):\n    return batch.cuda()\n"
    changed = rewrite({"a.py": "import paddle\nimport helper\n", "helper.py": helper})
    assert changed == {"helper.py": helper.replace("cuda()", 'to("npu")')}


def test_a_file_with_both_frameworks_keeps_pytorch_s_rewrite(rewrite):
    both = 'import paddle\nimport torch\n\npaddle.set_device("gpu")\ntorch.ones(1).to("cuda")\n'
    changed = rewrite({"a.py": "import paddle\n", "convert.py": both})["convert.py"]
    assert "import torch_npu" in changed
    assert 'paddle.set_device("npu")\ntorch.ones(1).to("npu")\n' in changed


def test_only_an_input_that_names_a_device_is_translated(rewrite):
    program = """\
import sys
import paddle

paddle.set_device("gpu:0" if sys.argv[1] == "gpu" else sys.argv[1])
folder = sys.argv[2]
if folder == sys.argv[1]:
    print(folder)
"""
    changed = rewrite({"a.py": program})["a.py"]
    assert """if sys.argv[1].replace("gpu", "npu") == "npu" else""" in changed
    assert "folder = sys.argv[2]\n" in changed


def test_the_rewrite_s_own_npu_does_not_hide_a_manual_step(write, att_migrate):
    program = """\
import paddle

def report(use_gpu):
    if paddle.is_compiled_with_cuda():
        paddle.set_device("gpu")
    if use_gpu:
        print(paddle.device.cuda.get_device_name())
"""
    write({"a.py": program})
    result = att_migrate("rewrite", ".", "--in-place", status=[1])
    assert "a.py:7:15: error[paddle-cuda-api]" in result.stdout + result.stderr


def test_shim_is_npu(rewrite):
    assert rewrite({"a.py": PADDLE}, "shim") == {"a.py": PADDLE.replace("gpu", "npu")}


KNOWS_ASCEND = MINDSPORE + '    elif config["device_target"] == "Ascend":\n        init()\n'


@pytest.mark.parametrize(
    ("name", "rest", "others"),
    [
        ("a.yml", "", {}),
        ("a.yml", "---\ndevice_target: [Ascend, GPU, CPU]\n", {}),
        ("default.yml", "", {"run.sh": "python a.py --device_target=Ascend\n"}),
    ],
)
def test_a_config_selects_ascend_for_a_program_that_knows_it(rewrite, name, rest, others):
    files = {"a.py": KNOWS_ASCEND, name: "device_target: GPU\n" + rest, **others}
    assert rewrite(files) == {name: "device_target: Ascend\n" + rest}


def test_a_list_of_devices_to_choose_from_is_no_finding(write, att_migrate):
    write({"a.py": KNOWS_ASCEND, "a.yml": "device_target: [GPU, Ascend]\n"})
    assert "a.yml" not in att_migrate("analyze").stdout


@pytest.mark.parametrize(
    ("setter", "gpu", "npu"),
    [
        ("import torch\ntorch.zeros(1).to({})", "cuda:1", "npu:1"),
        ("import torch\ntorch.distributed.init_process_group({})", "nccl", "hccl"),
        ("import paddle\npaddle.set_device({})", "gpu:1", "npu:1"),
        ("import mindspore\nmindspore.set_context(device_target={})", "GPU", "Ascend"),
    ],
)
def test_the_old_command_line_still_works(rewrite, setter, gpu, npu):
    option = f'parser.add_argument("--device", default="{gpu}")\n'
    script = "import argparse\nparser = argparse.ArgumentParser()\n" + option
    script += "args = parser.parse_args()\n" + setter.format("args.device") + "\n"
    (line,) = (x for x in rewrite({"a.py": script})["a.py"].splitlines() if "add_argument" in x)
    parser = argparse.ArgumentParser()
    exec(line, {"parser": parser})
    assert parser.parse_args(["--device", gpu]).device == parser.parse_args([]).device == npu


@pytest.mark.parametrize(
    ("device", "is_translated"),
    [
        ("a.gpu", True),
        ('a.gpu + ":0"', True),
        ('"{}:0".format(a.gpu)', True),
        ('"cuda:" + a.gpu', False),
        ('"cuda:%s" % a.gpu', False),
        ('"cuda:{}".format(a.gpu)', False),
        ('f"cuda:{a.gpu}"', False),
    ],
)
def test_an_option_with_no_default_is_translated_unless_it_is_an_index(
    rewrite, device, is_translated
):
    script = 'import argparse, torch\np = argparse.ArgumentParser()\np.add_argument("--gpu")\n'
    script += f"a = p.parse_args()\ntorch.cuda.set_device({device})\n"
    assert ("type=lambda" in rewrite({"a.py": script})["a.py"]) == is_translated


SHARED_HELPER = """\
import os, sys, torch
def same(value):
    return value
address = same(os.environ.get("ENDPOINT", "here"))
folder = same(sys.argv[1])
device = same(os.environ.get("DEVICE", "cpu"))
if device == "cuda":  # att-migrate: ignore[cuda-device-name]
    torch.ones(1).to(device)
"""


def test_only_a_device_s_variable_is_translated_and_only_once(rewrite):
    changed = rewrite({"a.py": SHARED_HELPER})["a.py"]
    assert [line[:6] for line in changed.splitlines() if ".replace(" in line] == ["device"]
    assert changed.count(".replace(") == 1


def test_a_typed_argument_that_meets_cuda_is_translated(rewrite):
    script = (
        'import sys, torch\nname = sys.argv[1]\nif name == "cuda":\n    torch.ones(1).to(name)\n'
    )
    assert 'sys.argv[1].replace("cuda", "npu")' in rewrite({"a.py": script})["a.py"]


def test_a_setting_that_is_tidied_is_still_translated(rewrite):
    script = 'import torch\ndef move(x, cfg):\n    return x.to(cfg["device"].replace(" ", ""))\n'
    changed = rewrite({"a.py": script, "a.yaml": "device: cuda\n"}, "portable")
    assert 'host_name(cfg["device"])' in changed["a.py"]
