"""Behaviour that belongs to a whole process: loading, variables, forks, hccl, transfer_to_npu."""

import textwrap

import pytest
from npu_standin import native
from standin.fork_server import STANDIN, ForkServer


@pytest.fixture(scope="module")
def server():
    native.build()
    with ForkServer() as running:
        yield running


@pytest.fixture
def run(server, tmp_path):
    def run_source(source, ranks=1, imports="import torch, torch_npu", **environment):
        (tmp_path / "main.py").write_text(f"{imports}\n{textwrap.dedent(source)}")
        return server.run(["main.py"], tmp_path, [STANDIN], environment, ranks)

    return run_source


def printed(outcome):
    assert outcome.status == 0, outcome.stderr
    return outcome.stdout.splitlines()


def error(outcome):
    assert outcome.status != 0
    return outcome.stderr


def test_the_import_is_needed(run):
    assert "no attribute 'npu'" in error(run("torch.npu", imports="import torch"))


@pytest.mark.parametrize(
    ("cards", "count"), [("1", 1), ("0,1", 2), ("1,0", 0), ("0, 1", 1), ("", 0)]
)
def test_visible_devices(run, cards, count):
    outcome = run("print(torch.npu.device_count())", ASCEND_RT_VISIBLE_DEVICES=cards)
    assert printed(outcome) == [str(count)]


def test_data_parallel_works_only_with_one_visible_card(run):
    source = "print(torch.nn.DataParallel(torch.nn.Linear(2, 1).npu())(torch.ones(4, 2)).device)"
    assert printed(run(source, ASCEND_RT_VISIBLE_DEVICES="0")) == ["npu:0"]
    assert "not supported on several NPUs" in run(source).stderr


def test_hidden_devices_cannot_be_used(run):
    outcome = run("torch.ones(1, device='npu:1')", ASCEND_RT_VISIBLE_DEVICES="1")
    assert "invalid device" in error(outcome)


@pytest.mark.parametrize(
    "setting", ["backend:cudaMallocAsync", "expandable_segments:True,max_split_size_mb:64"]
)
def test_allocator_settings_are_checked(run, setting):
    assert "RuntimeError" in error(run("torch.ones(1).npu()", PYTORCH_NPU_ALLOC_CONF=setting))


def test_a_fork_cannot_use_an_initialised_device(run):
    source = """
        import os
        ones = torch.ones(1, device="npu")
        if os.fork() == 0:
            ones + 1
        else:
            raise SystemExit(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert "forked" in error(run(source))


@pytest.mark.parametrize(
    "call", ["torch.ones(1).to(0)", "torch.ones(1, device=0)", "torch.nn.Linear(1, 1).to(0)"]
)
def test_integers_mean_cuda_only_on_torch_2_1(run, call):
    assert run(call).status == 0
    assert "CUDA" in error(run(call, STANDIN_TORCH_VERSION="2.1"))


def test_only_tensors_follow_an_index_on_torch_2_1(run):
    source = "print(torch.ones(1).npu(1).device, torch.nn.Linear(1, 1).npu(1).weight.device)"
    assert printed(run(source, STANDIN_TORCH_VERSION="2.1")) == ["npu:1 npu:0"]


DISTRIBUTED = """import torch, torch_npu, torch.distributed as dist
dist.init_process_group({!r})
rank = dist.get_rank()
torch.npu.set_device(rank)"""


def test_collectives(run):
    source = """
        total, parts, names = torch.tensor([rank + 1.0]).npu(), torch.zeros(2).npu(), [None] * 2
        dist.all_gather_into_tensor(parts, total)
        dist.all_reduce(total, async_op=True).wait()
        dist.all_gather_object(names, f"r{rank}")
        dist.barrier(device_ids=[rank])
        print(dist.get_backend(), total.device, total.item(), parts.tolist(), *names)
    """
    assert printed(run(source, 2, DISTRIBUTED.format("hccl"))) == [
        f"hccl npu:{rank} 3.0 [1.0, 2.0] r0 r1" for rank in range(2)
    ]


@pytest.mark.parametrize(
    "option", ["", "find_unused_parameters=True", "gradient_as_bucket_view=True"]
)
def test_ddp_averages_gradients(run, option):
    source = f"""
        model = torch.nn.Linear(1, 1).npu()
        ddp = torch.nn.parallel.DistributedDataParallel(model, device_ids=[rank], {option})
        for _ in range(3):
            ddp.zero_grad()
            ddp(torch.full((1, 1), 2.0 * rank + 1, device="npu")).sum().backward()
        print(model.weight.grad.item(), model.weight.grad.device)
    """
    assert printed(run(source, 2, DISTRIBUTED.format("hccl"))) == ["2.0 npu:0", "2.0 npu:1"]


@pytest.mark.parametrize(
    ("backend", "tensor", "message"),
    [
        ("nccl", "torch.ones(1)", "NCCL"),
        ("gloo", "torch.ones(1).npu()", "device type npu"),
        ("hccl", "torch.ones(1)", "device type cpu"),
        ("hccl", "torch.ones(1).double().npu()", "float64"),
    ],
)
def test_backends_refuse(run, backend, tensor, message):
    assert message in error(run(f"dist.all_reduce({tensor})", 2, DISTRIBUTED.format(backend)))


SHIM = "import torch\nfrom torch import ones\nfrom torch_npu.contrib import transfer_to_npu"


def test_shim_redirects(run):
    source = """
        x = torch.nn.Linear(2, 2).cuda()(torch.ones(2, device=torch.device("cuda:0")))
        double = torch.cuda.DoubleTensor(1)
        print(torch.cuda.is_available(), x.is_cuda, x.to(1).device, double.dtype)
    """
    assert printed(run(source, imports=SHIM)) == ["True True npu:1 torch.float32"]


def test_shim_loads_storages_that_were_saved_on_cuda(run):
    source = """
        torch.serialization.register_package(0, lambda storage: "cuda:1", lambda *_: None)
        torch.save(torch.ones(1), "saved.pt")
        print(torch.load("saved.pt").device)
    """
    assert printed(run(source, imports=SHIM)) == ["npu:1"]


def test_shim_keeps_its_gaps(run):
    source = """
        wanted = torch.device("cuda")
        print(wanted.type, torch.ones(1).to(wanted).device.type, torch.cuda.device_count())
        print(torch.version.cuda, torch.jit.script(print) is print)
    """
    outcome = run(source, imports=SHIM, CUDA_VISIBLE_DEVICES="0")
    assert printed(outcome) == ["cuda npu 2", "None True"]
    assert "CUDA" in error(run("ones(1, device='cuda')", imports=SHIM))
    assert "TypeError" in error(run("torch.nn.ReLU().cuda('cuda:0')", imports=SHIM))


@pytest.mark.parametrize(("entry", "has_own_thread"), [("main.py", True), ("main.sh", False)])
def test_no_backward_thread_races_with_a_normal_exit(server, tmp_path, entry, has_own_thread):
    source = """
        import threading, torch, torch_npu
        caller = threading.get_ident()
        weight = torch.ones(2, device="npu:1", requires_grad=True)
        weight.register_hook(lambda _: print(threading.get_ident() != caller))
        (weight * 2).sum().backward()
        print(weight.grad.device)
    """
    (tmp_path / "main.py").write_text(textwrap.dedent(source))
    (tmp_path / "main.sh").write_text("exec python main.py")
    assert printed(server.run([entry], tmp_path, [STANDIN])) == [str(has_own_thread), "npu:1"]
