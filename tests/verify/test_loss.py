"""Loss curves from logs, tables and event files."""

import math

import pytest
from verify.lab import alarms
from verify.test_vendor_tools import run_vendor

CURVE = [2 * math.exp(-step / 20) for step in range(40)]
PARTED = [loss * (1.2 if step >= 25 else 1.0001) for step, loss in enumerate(CURVE)]
PLAIN = "step {step} loss {loss:.6f}\n"


def log(form, curve, head=""):
    return head + "".join(form.format(step=step, loss=loss) for step, loss in enumerate(curve))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("nanogpt.log", log("iter {step}: loss {loss:.4f}, time 12.1ms, mfu 3.2%\n", PARTED)),
        (
            "imagenet.log",
            log("Epoch: [0][{step:>3}/40]\tTime 0.2 ( 0.3)\tLoss {loss:.4e} (9.0e+00)\n", PARTED),
        ),
        ("mindspore.log", log("epoch: 1 step: {step}, loss is {loss}\n", PARTED)),
        ("paddle.log", log("step {step}/40 - loss: [{loss}] - acc: 0.5 - 3ms/step\n", PARTED)),
        (
            "megatron.log",
            log(" iteration {step:>5}/ 40 | lm loss: {loss:E} | loss scale: 65536.0 |\n", PARTED),
        ),
        (
            "tqdm.log",
            log(
                "\r 5%|# | {step}/40 [00:01, loss=9]\r 5%|# | {step}/40 [00:01, loss={loss}]",
                PARTED,
            ),
        ),
        (
            "tensor.log",
            log(
                "step={step} \x1b[1mloss\x1b[0m=tensor({loss}, device='npu:0')\n",
                PARTED,
            ),
        ),
        (
            "with_tests.log",
            log(
                PLAIN + "Test set: Average loss: 7.0, best loss 5\n",
                PARTED,
                "args: loss_scale=128\n",
            ),
        ),
        ("lines.jsonl", log('{{"val_loss": 3, "loss": {loss}, "step": {step}}}\n', PARTED)),
        ("gbk.log", log("步数：{step}，训练损失：{loss}\r\n", PARTED).encode("gbk")),
        ("powershell.log", log(PLAIN, PARTED).encode("utf-16")),
        (
            "metrics.csv",
            log("0,{step},{loss},\n0,{step},,5\n", PARTED, "epoch,step,train_loss,val_loss\n"),
        ),
        ("exported.csv", log("1.7e9,{step},{loss}\r\n", PARTED, "\ufeffWall time,Step,Value\r\n")),
        (
            "excel.csv",
            log("{step};{loss}\n", PARTED, "Loss of my run\n\nStep;Loss\n").replace(".", ","),
        ),
        ("tabs.txt", log("{step}\t{loss}\n", PARTED, "step\tloss\n")),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_the_parting_is_found_in_any_form(write, report, name, content):
    write({"gpu.log": log(PLAIN, CURVE), name: content})
    found = report("compare", "loss", "gpu.log", name)
    assert [row["npu"] for row in found["tables"]["points"]] == pytest.approx(PARTED, rel=1e-3)
    assert [(one["kind"], one["step"]) for one in alarms(found)] == [("loss-parts", 25)]


@pytest.fixture
def compare(write, report):
    def run(npu, *flags):
        write({"gpu.log": log(PLAIN, CURVE), "npu.log": npu})
        return report("compare", "loss", "gpu.log", "npu.log", *flags)

    return run


def test_noise_and_one_spike_raise_no_alarm(compare):
    noisy = [
        loss * (2 if step == 7 else 1 + 0.004 * math.sin(step)) for step, loss in enumerate(CURVE)
    ]
    found = compare(log(PLAIN, noisy))
    assert found["findings"] == []
    assert "100%, at step 7" in found["summary"]["notes"][-1]
    assert alarms(compare(log(PLAIN, noisy), "--tolerance", "0.0001"))


def test_steps_with_grouped_digits(write, report):
    write({"a.csv": "step;loss\n7,0;0,9\n1.000;0,5\n2 000 000;0,25\n"})
    points = report("compare", "loss", "a.csv", "a.csv")["tables"]["points"]
    assert [row["step"] for row in points] == [7, 1000, 2_000_000]


def test_the_first_nan(compare):
    [found] = alarms(compare(log(PLAIN, CURVE[:30] + [math.nan] * 10)))
    assert (found["kind"], found["step"]) == ("loss-not-finite", 30)


def test_logs_of_different_density_meet_at_their_steps(compare):
    found = compare("".join(log(PLAIN, CURVE).splitlines(keepends=True)[::5]))
    assert found["findings"] == []
    assert [row["step"] for row in found["tables"]["points"]] == list(range(0, 40, 5))


def test_steps_that_start_again_each_epoch(write, report):
    def by_epoch(curve):
        return "".join(
            f"epoch {at // 10} batch {at % 10} loss {loss}\n" for at, loss in enumerate(curve)
        )

    write({"a.log": by_epoch(CURVE), "b.log": by_epoch(PARTED)})
    [found] = alarms(report("compare", "loss", "a.log", "b.log"))
    assert "step 5 of pass 3" in found["message"]


WRITE_EVENTS = f"""
from tensorboard.summary import Writer
from torch.utils.tensorboard import SummaryWriter
with SummaryWriter("gpu") as writer:
    writer.add_text("note", "hello")
    for step, loss in enumerate({CURVE}):
        writer.add_scalar("train/loss", loss, step)
        writer.add_scalar("accuracy", 0.5, step, new_style=True, double_precision=True)
writer = Writer("npu")
for step, loss in enumerate({PARTED}):
    writer.add_scalar("train/loss", loss, step)
    writer.add_scalar("accuracy", 0.5, step)
writer.close()
"""


def test_event_files_that_tensorboard_wrote(vendor_python, report, refusal, tmp_path):
    run_vendor(vendor_python, tmp_path, "-c", WRITE_EVENTS)
    assert [found["step"] for found in alarms(report("compare", "loss", "gpu", "npu"))] == [25]
    other = report("compare", "loss", "gpu", "npu", "--tag", "accuracy")
    assert (other["findings"], len(other["tables"]["points"])) == ([], 40)
    assert "one of: accuracy, train/loss" in refusal("compare", "loss", "gpu", "npu", "--tag", "x")
    assert "several logs" in refusal("compare", "loss", ".", "npu")
    [events] = (tmp_path / "npu").iterdir()
    events.write_bytes(events.read_bytes()[:-7])
    assert "cut short" in refusal("compare", "loss", "gpu", "npu")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.log", "accuracy 0.5\n", "no value named `loss`"),
        ("a.log", "", "the file is empty"),
        ("a.xlsx", b"PK\3\4", "a zip archive"),
        ("a.csv", "step,loss\n1,0.5\n2,high\n", "line 3: `high` in the column `loss`"),
        ("a.csv", "step,loss,rate\n1,0.5,1\n2,0.", "ends in the middle of a row"),
        ("events.out.tfevents.1", "step 1 loss 0.5\n", "not a TensorBoard event file"),
    ],
)
def test_a_bad_log_is_named_with_its_cause(write, refusal, name, content, cause):
    write({name: content})
    said = refusal("compare", "loss", name, name)
    assert f"{name}: " in said and cause in said


@pytest.mark.parametrize(("curve", "is_marked"), [(PARTED, True), (CURVE, False)])
def test_the_plot_marks_where_the_curves_part(write, att_migrate, tmp_path, curve, is_marked):
    write({"a.log": log(PLAIN, CURVE), "b.log": log(PLAIN, curve)})
    att_migrate("compare", "loss", "a.log", "b.log", "-o", "loss.html")
    assert ('<line class="mark"' in (tmp_path / "loss.html").read_text("utf-8")) == is_marked


def test_a_folder_stands_for_its_one_log(write, report, refusal):
    write({"gpu/train.log": log(PLAIN, CURVE), "npu/train.out": log(PLAIN, PARTED)})
    assert [one["step"] for one in alarms(report("compare", "loss", "gpu", "npu"))] == [25]
    write({"npu/again.log": log(PLAIN, CURVE)})
    assert "several logs" in refusal("compare", "loss", "gpu", "npu")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--tolerance", "5"], "between 0 and 1"), (["--table", "pionts"], "is not one of")],
)
def test_a_bad_option_is_explained(write, refusal, flags, cause):
    write({"a.log": log(PLAIN, CURVE)})
    assert cause in refusal("compare", "loss", "a.log", "a.log", *flags)
