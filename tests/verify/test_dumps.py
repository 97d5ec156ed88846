"""Tensor files of every type and layout, ptdbg_ascend's dumps, and files that are neither."""

import io
import json
import os
import random

import numpy
import pytest
import torch
from verify.lab import alarms

CALL = "Torch.f.0.forward"
TENSOR = {"type": "torch.Tensor", "dtype": "torch.float32", "shape": (3, 4)}


def saved(save, value):
    file = io.BytesIO()
    save(value, file) if save is torch.save else save(file, value)
    return file.getvalue()


def dump_of(folder, file, content, shape=(3, 4)):
    tensor = {**TENSOR, "shape": shape, "data_name": file}
    dump = {"task": "tensor", "data": {CALL: {"output": [tensor]}}}
    return {f"{folder}/dump.json": json.dumps(dump), f"{folder}/dump_tensor_data/{file}": content}


VALUES = torch.arange(12).reshape(3, 4)
REFERENCE = dump_of("a", "t.npy", saved(numpy.save, VALUES.double().numpy() + 0.25))
TYPES = (torch.float16, torch.bfloat16, torch.float64, torch.int8, torch.uint8, torch.int64)
FORMS = {
    **{str(dtype): (torch.save, VALUES.to(dtype)) for dtype in TYPES},
    "transposed": (torch.save, VALUES.float().T.contiguous().T),
    "slice": (torch.save, torch.cat([torch.zeros(300, 4), VALUES])[300:]),
    "parameter": (torch.save, torch.nn.Parameter(VALUES.float())),
    "by column": (numpy.save, numpy.asfortranarray(VALUES.half().numpy())),
    "big-endian": (numpy.save, VALUES.numpy().astype(">i2")),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_tensor_is_read_whatever_its_form(write, report, form):
    write(REFERENCE | dump_of("b", "t.bin", saved(*FORMS[form])))
    [row] = report("compare", "accuracy", "a", "b")["tables"]["tensors"]
    assert row["max_absolute_error"] == 0.25
    assert row["euclidean_distance"] == pytest.approx(0.25 * 12**0.5)


class MakesFolder:
    def __reduce__(self):
        return os.mkdir, ("unpickled",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (saved(torch.save, MakesFolder()), "mkdir`, so it is no plain tensor"),
        (saved(torch.save, [VALUES, VALUES + 1]), "other than one plain tensor"),
        (saved(numpy.save, numpy.array([MakesFolder()])), "type `|O` are not read"),
        (saved(torch.save, VALUES)[:-200], "cut short"),
        (saved(numpy.save, VALUES.numpy())[:-1], "cut short"),
        (b"\x80\x02.", "a Python pickle"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_file_is_refused_and_never_run(write, refusal, tmp_path, content, cause):
    write(REFERENCE | dump_of("b", "t.pt", content))
    said = refusal("compare", "accuracy", "a", "b")
    assert "t.pt: " in said and cause in said
    assert not (tmp_path / "unpickled").exists()


def test_damage_anywhere_in_a_tensor_file_is_survived(write, att_migrate):
    draw = random.Random(0)
    write(REFERENCE)
    for whole in (saved(torch.save, VALUES.T.contiguous().T), saved(numpy.save, VALUES.numpy())):
        for _ in range(60):
            damaged = bytearray(whole)
            for at in draw.sample(range(len(whole)), 4):
                damaged[at] = draw.choice([0, 0x7F, 0xFF, draw.randrange(256)])
            write(dump_of("b", "t.pt", bytes(damaged)))
            done = att_migrate("compare", "accuracy", "a", "b", status=[0, 1, 2])
            assert done.returncode < 2 or "t.pt: " in done.stderr


def ptdbg_files(folder, factor):
    x = numpy.linspace(-1, 1, 6, dtype="float32")
    tensors = {
        "Functional_max_pool2d_0_forward_input.0": x,
        "Functional_max_pool2d_0_forward_output": x * factor,
        "Tensor___add___0_forward_input.0": x * factor,
        "Tensor___add___0_forward_output": x * factor + 1,
    }
    frames = [
        ["/env/site-packages/torch/a.py", "1", "f", "g()"],
        ["/job/net.py", "7", "f", "pool(x)"],
    ]
    rows = [["Functional_max_pool2d_0_forward_stack_info", frames]]
    for name, array in tensors.items():
        summary = [float(array.max()), float(array.min()), float(array.mean())]
        rows.append([name, 1, [], "torch.float32", [6], summary])
    files = {f"{folder}/rank0/dump/{name}.npy": saved(numpy.save, a) for name, a in tensors.items()}
    return files | {f"{folder}/rank0/dump.pkl": "".join(json.dumps(row) + "\n" for row in rows)}


def test_ptdbg_ascend(write, report):
    write(ptdbg_files("gpu", 1) | ptdbg_files("npu", -1))
    found = report("compare", "accuracy", "gpu", "npu")
    [alarm] = alarms(found)
    assert (alarm["subject"], alarm["line"]) == ("Functional.max_pool2d.0.forward", 7)
    assert [row["accuracy_reached"] for row in found["tables"]["tensors"]] == ["yes"] + ["no"] * 3


def statistics_dump(calls):
    def tensor(size):
        return {
            "type": "torch.Tensor",
            "dtype": "torch.float32",
            "shape": [4],
            "Max": size,
            "Min": 0,
        }

    data = {
        f"Torch.{api}.{at}.forward": {"input_args": [tensor(given)], "output": [tensor(made)]}
        for at, (api, given, made) in enumerate(calls)
    }
    return json.dumps({"task": "statistics", "data": data})


def test_extra_calls_on_both_sides_do_not_hide_the_fault(write, report):
    draw = random.Random(1)
    calls = [(draw.choice(["mul", "exp"]), at + 1, at + 2) for at in range(3000)]
    faulty = calls[:2000] + [
        (api, given * (1.5 if given > 2001 else 1), made * 1.5) for api, given, made in calls[2000:]
    ]

    def padded(sequence, value):
        return [
            one
            for call in sequence
            for one in [call] + [("mul", value, value)] * (draw.random() < 0.05)
        ]

    reference, npu = padded(calls, 0.5), padded(faulty, 0.5)
    write({"a/dump.json": statistics_dump(reference), "b/dump.json": statistics_dump(npu)})
    [found] = alarms(report("compare", "accuracy", "a", "b"))
    assert found["subject"] == f"Torch.{faulty[2000][0]}.{npu.index(faulty[2000])}.forward"


def test_layers_pair_under_different_wrappers(write, report):
    def dump(framework, name):
        data = {f"{name}.{layer}.Any.forward.0": {} for layer in ("embed", "blocks.0", "head")}
        return json.dumps({"task": "statistics", "framework": framework, "data": data})

    write({"a/dump.json": dump("pytorch", "Module.module.module")})
    write({"b/dump.json": dump("mindspore", "Cell.network_with_loss")})
    found = report("compare", "accuracy", "a", "b")
    assert found["tables"]["unpaired"] == []
    assert "Compared 3 calls" in found["summary"]["notes"][-1]


def test_a_nan_that_both_runs_make_is_only_advice(write, report):
    write({"a/dump.json": statistics_dump([("log", 1, float("nan"))])})
    [found] = report("compare", "accuracy", "a", "a")["findings"]
    assert (found["kind"], found["severity"]) == ("nan", "advice")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"b/dump.json": statistics_dump([("mul", 1, 2)])[:-9]}, "cut short"),
        ({"b/dump.json": '{"traceEvents": []}'}, "not a dump"),
        ({"b/dump.pkl": b"\x80\x04."}, "a Python pickle"),
        ({"b/notes.txt": ""}, "no dump.json"),
        ({"b/dump.json": statistics_dump([("exp", 1, 2)])}, "none of its calls"),
        ({f"b/step0/proc{n}/dump.json": "" for n in (1, 2)}, "two dumps of one step"),
    ],
)
def test_a_bad_dump_is_named_with_its_cause(write, refusal, files, cause):
    write({"a/dump.json": statistics_dump([("mul", 1, 2)]), **files})
    assert cause in refusal("compare", "accuracy", "a", "b")


@pytest.mark.parametrize(
    ("factor", "words"),
    [(1, "are equal"), (1 + 1e-6, "agree but for rounding"), (1 + 1e-4, "differ by about 0.01%")],
)
def test_a_fault_says_how_well_its_inputs_agree(write, report, factor, words):
    for folder, scales in (("a", (1, 1)), ("b", (factor, 2))):
        given, result = ({**TENSOR, "data_name": name} for name in ("x.npy", "y.npy"))
        call = {"input_args": [given], "output": [result]}
        write({f"{folder}/dump.json": json.dumps({"task": "tensor", "data": {CALL: call}})})
        for name, scale in zip(("x.npy", "y.npy"), scales, strict=True):
            content = saved(numpy.save, (VALUES.double().numpy() + 1) * scale)
            write({f"{folder}/dump_tensor_data/{name}": content})
    [fault] = alarms(report("compare", "accuracy", "a", "b"))
    assert words in fault["message"]


@pytest.mark.parametrize(
    ("change", "kind", "words"),
    [
        ({"shape": [2, 2]}, "wrong-shape", "[2, 2]"),
        ({"dtype": "torch.float16"}, "other-type", "float16"),
    ],
)
def test_an_output_of_another_shape_or_type(write, report, change, kind, words):
    dump = json.loads(statistics_dump([("mul", 1, 2)]))
    write({"a/dump.json": json.dumps(dump)})
    dump["data"]["Torch.mul.0.forward"]["output"][0] |= change
    write({"b/dump.json": json.dumps(dump)})
    [found] = alarms(report("compare", "accuracy", "a", "b"))
    assert found["kind"] == kind and words in found["message"]


def test_one_rank_can_be_chosen(write, report, refusal):
    for side, made in (("a", 2), ("b", 3)):
        write({f"{side}/step0/rank0/dump.json": statistics_dump([("mul", 1, 2)])})
        write({f"{side}/step0/rank1/dump.json": statistics_dump([("mul", 1, made)])})
    command = ["compare", "accuracy", "a", "b", "--rank"]
    assert [len(alarms(report(*command, rank))) for rank in "01"] == [0, 1]
    assert "no dump of rank 2" in refusal(*command, "2")
    assert "not a rank's number" in refusal(*command, "first")
