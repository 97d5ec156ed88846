"""Kernels, collectives, memory, links and the merged timeline, on traces in the devices' forms."""

import collections
import gzip
import json

import pytest
from verify import traces
from verify.lab import alarms, rule_ids

STEP_HEADER = (
    "Device_id,Step,Computing,Communication(Not Overlapped),Overlapped,Communication,Free\n"
)


def by_name(report, table):
    return {row["name"]: row for row in report["tables"][table]}


@pytest.fixture
def compare(write, report):
    def run(trace, **tables):
        write({"gpu.pt.trace.json": traces.gpu_trace()})
        write(traces.under("npu", traces.npu_folder(**{"trace_view.json": trace}, **tables)))
        return report("compare", "profile", "gpu.pt.trace.json", "npu")

    return run


def test_kernels_are_charged_to_their_operators_worst_first(compare):
    report = compare(traces.npu_trace((1000, 4000, 100), period=6400))
    rows = report["tables"]["operators"]
    assert [(row["name"], row["reference_ms"], row["npu_ms"]) for row in rows] == [
        ("aten::softmax", 0.5, 4),
        ("aten::mm", 1, 1),
        ("aten::add", pytest.approx(0.2), pytest.approx(0.1)),
    ]
    assert by_name(report, "kernel_kinds")["matmul"]["ratio"] == 1
    assert by_name(report, "kernels")["aclnnSoftmax_SoftmaxV2"]["npu_calls"] == 1
    [found] = alarms(report)
    assert (found["kind"], found["path"], found["line"]) == ("slow-operator", "/job/net.py", 11)


def test_the_same_work_raises_no_alarm(compare):
    report = compare(traces.npu_trace())
    assert report["findings"] == []
    time = by_name(report, "time")
    assert time["computing"]["npu_ms"] == time["computing"]["reference_ms"] == pytest.approx(1.7)
    assert time["communication"]["reference_ms"] == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"period": 9000}, "host-bound"),
        ({"period": 3700}, "host-bound"),
        ({"reduce": 4000, "period": 6400}, "communication"),
        ({"cores": ("AI_CORE", "AI_CPU", "AI_CORE")}, "ai-cpu"),
    ],
)
def test_the_cause_is_named(compare, options, kind):
    assert [found["kind"] for found in alarms(compare(traces.npu_trace(**options)))] == [kind]


def test_collectives_and_memory_stand_side_by_side(compare):
    tables = {
        "memory_record.csv": "Component,Timestamp(us),Total Allocated(MB),Total Reserved(MB)\n"
        "PTA,1.0\t,12.5,32\nAPP,2.0\t,,20\n",
        "operator_memory.csv": "Name,Size(KB),Allocation Time(us)\n"
        f"aten::empty,9216,{traces.ORIGIN + 3}.5\t\n",
    }
    report = compare(traces.npu_trace(reduce=900), **tables)
    [reduce] = report["tables"]["collectives"]
    assert (reduce["name"], reduce["ratio"]) == ("allreduce", pytest.approx(1.5))
    sizes = {
        name: (row["reference_mib"], row["npu_mib"])
        for name, row in by_name(report, "memory").items()
    }
    assert sizes == {"peak_allocated": (4, 12.5), "peak_reserved": (8, 32), "aten::mm": (1, 3)}


def test_a_table_of_kernels_serves_without_a_trace(write, report):
    table = (
        "Step Id,Name,Accelerator Core,Start Time(us),Duration(us),Input Shapes\r\n"
        '1,MatMulV2,AI_CORE,"1736413971558000.912\t",1000,"""8,4;4,2"""\r\n'
        '1,Sort,AI_CPU,"1736413971559500.912\t",2000,N/A\r\n'
    )
    write({"gpu.json.gz": gzip.compress(traces.gpu_trace().encode()), "kernel_details.csv": table})
    found = report("compare", "profile", "gpu.json.gz", "kernel_details.csv")
    time = by_name(found, "time")
    assert (time["computing"]["npu_ms"], time["idle"]["npu_ms"]) == (3, 0.5)
    assert (alarms(found)[0]["subject"], rule_ids(alarms(found)[0])) == ("Sort", ["slow-argument"])


def test_a_trace_of_pytorch_without_kineto(write, report):
    spans = [("aten::linear", 0, 3000), ("aten::addmm", 100, 2000)]
    write({"a.json": json.dumps([traces.span(name, "CPU", 1, *times) for name, *times in spans])})
    [row] = report("compare", "profile", "a.json", "a.json")["tables"]["operators"]
    assert (row["name"], row["npu_ms"]) == ("aten::linear", 3)


def test_escapes_and_layout_do_not_matter(write, report):
    """The file is several windows long, so every kind of token meets the edge of one."""
    trace = json.loads(traces.gpu_trace(steps=1500))
    for event in trace["traceEvents"]:
        event["name"] = event["name"].replace("aten::add", 'aten::加"\\\U0001f600')
        event["note"] = {"text": '\\"}]' * 9, "list": [[1.5e3, None], {}]}
    write(
        {
            "a.json": json.dumps(trace),
            "b.json": "\ufeff"
            + json.dumps(
                trace, indent="\t", sort_keys=True, ensure_ascii=False, separators=(" ,", " : ")
            ),
        }
    )
    rows = by_name(report("compare", "profile", "a.json", "b.json"), "operators")
    assert {(row["reference_calls"], row["npu_calls"], row["ratio"]) for row in rows.values()} == {
        (1, 1, 1)
    }
    assert 'aten::加"\\\U0001f600' in rows


def cluster_files(own_work, bandwidth_of):
    files = {}
    for rank, work in enumerate(own_work):
        # In this group the members are numbered the other way round.
        member = len(own_work) - 1 - rank
        links = {
            f"{member}-{member}": {
                "Transport Type": "LOCAL",
                "Transit Size(MB)": 1,
                "Transit Time(ms)": 1,
            }
        }
        for other in set(range(len(own_work))) - {rank}:
            transit = {"Transit Size(MB)": 100, "Transit Time(ms)": 100 / bandwidth_of(rank, other)}
            links[f"{member}-{len(own_work) - 1 - other}"] = {"Transport Type": "HCCS", **transit}
        collectives = {"allreduce-total@77": links, "allreduce-top1@77": links}
        tables = {
            "step_trace_time.csv": STEP_HEADER + f"{rank},1,{work},{9000 - work},0,0,1000\n",
            "communication_matrix.json": json.dumps(
                {"step1": {"p2p": {}, "collective": collectives}}
            ),
        }
        files |= traces.npu_folder(rank, **tables)
    return traces.under("job", files)


def test_the_slow_rank_and_the_slow_link(write, report):
    write(cluster_files([5000, 5100, 8500, 4900], lambda *ends: 4 if ends == (0, 1) else 19))
    found = report("profile", "cluster", "job")
    assert [(one["kind"], one["subject"]) for one in alarms(found)] == [
        ("slow-rank", "2"),
        ("slow-link", "0-1"),
    ]
    assert found["tables"]["links"][0] == {
        "from": 0,
        "to": 1,
        "transport": "HCCS",
        "megabytes": 100,
        "gigabytes_per_second": 4,
    }


@pytest.mark.parametrize(
    ("times", "rules"),
    [("8500,500,0,0,1000", []), ("5000,500,0,0,4500", ["starved-data-pipeline"])],
)
def test_only_an_idle_rank_is_blamed_on_its_data(write, report, times, rules):
    files = cluster_files([5000, 5100, 8500, 4900], lambda *ends: 19)
    write({name: text.replace("8500,500,0,0,1000", times) for name, text in files.items()})
    [slow] = alarms(report("profile", "cluster", "job"))
    assert (slow["subject"], [rule["id"] for rule in slow["rules"]]) == ("2", rules)


def test_an_even_cluster_raises_no_alarm(write, report):
    write(cluster_files([5000, 5100, 5300, 4900], lambda rank, other: 18 + rank - other / 2))
    found = report("profile", "cluster", "job")
    assert (found["findings"], len(found["tables"]["links"])) == ([], 12)


def test_the_merged_timeline_keeps_ranks_apart(write, att_migrate, refusal, tmp_path):
    later = json.loads(traces.gpu_trace(rank=1))
    for event in later["traceEvents"][1:]:
        event["ts"] -= traces.ORIGIN
    later["baseTimeNanoseconds"] = (traces.ORIGIN + 7) * 1000
    write({"job/a.pt.trace.json": traces.gpu_trace(), "job/b.pt.trace.json": json.dumps(later)})
    write(traces.under("job", traces.npu_folder(2, **{"trace_view.json": traces.npu_trace()})))
    att_migrate("profile", "merge", "job", status=[0])

    events = json.loads((tmp_path / "merged.json").read_text())["traceEvents"]
    names = {e["pid"]: e["args"]["name"] for e in events if e["name"] == "process_name"}
    assert {"rank 0: python", "rank 1: python", "rank 2: Ascend Hardware"} <= set(names.values())
    starts = {names[e["pid"]]: e["ts"] for e in events if e["name"] == "ProfilerStep#0"}
    assert starts == {"rank 0: python": 0, "rank 1: python": 7, "rank 2: Python": 0}
    arrows = collections.defaultdict(list)
    for event in events:
        if event["ph"] in "sf":
            arrows[event["id"]].append(names[event["pid"]].partition(":")[0])
    assert len(arrows) == 27
    assert all(len(ranks) == 2 and ranks[0] == ranks[1] for ranks in arrows.values())
    assert "add --force" in refusal("profile", "merge", "job")


WHOLE = traces.gpu_trace().encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (WHOLE[:1000], "cut short after 1000 bytes"),
        (WHOLE[:-1], "cut short"),
        (gzip.compress(WHOLE)[:-30], "cut short"),
        (WHOLE.replace(b', "dur"', b' "dur"'), "invalid JSON at byte"),
        (b"", "the file is empty"),
        (b"SQLite format 3\0", "an SQLite database"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (WHOLE.decode().encode("utf-16"), "UTF-16 text"),
        (b"PK\3\4", "a zip archive"),
        (b"\x93NUMPY\1", "a NumPy array"),
        (b"\x80\4", "a Python pickle"),
        (b"<!DOCTYPE html>", "a web page"),
        (b"step 1 loss 2\n", "text, but no JSON"),
        (b'{"task": "statistics"}', "no `traceEvents`"),
        (b"[1, 2]", "no trace events"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_trace_is_named_with_its_cause(write, refusal, tmp_path, content, cause):
    write({"good.json": WHOLE, "job/bad.pt.trace.json": content})
    for command in (("compare", "profile", "good.json", "job"), ("profile", "merge", "job")):
        said = refusal(*command)
        assert "bad.pt.trace.json: " in said and cause in said
    assert sorted(path.name for path in tmp_path.iterdir()) == ["good.json", "job"]


def test_a_folder_without_a_profile_says_what_is_missing(write, refusal):
    write(
        {
            "raw/x_ascend_pt/profiler_info_0.json": "{}",
            "one/a.pt.trace.json": WHOLE,
            "none/a.txt": "",
        }
    )
    assert "raw data or database" in refusal("profile", "cluster", "raw")
    assert "only one rank" in refusal("profile", "cluster", "one")
    assert "no trace" in refusal("profile", "cluster", "none")
    assert "gone: " in refusal("profile", "cluster", "gone")
