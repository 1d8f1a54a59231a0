"""The rules that `health` and the doctor share, and those that judge what was computed."""

import sys

import pytest
from support.health import samples_in

from ansible_collections.dlstack.gpu.plugins.module_utils.facts import gpu_state
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.kernel_log import xids_in
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.health import computing, fleet
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.health.free_gpus import choose_stack, why_busy
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.health.metrics import metrics_text
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.health.verdicts import unexamined
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.host import hardware, xids
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.health import parse_health
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

SOUND = {
    "index": 0,
    "uuid": "GPU-0",
    "name": "NVIDIA A100-SXM4-80GB",
    "address": "0000:01:00.0",
    "temperature": 30,
    "utilization": 0,
    "memory_used": 0,
    "display": False,
    "jobs": [],
    "throttle": 1,
    "complaints": [],
    "pcie_generation": 1,
    "pcie_generation_max": 4,
    "pcie_width": 16,
    "pcie_width_max": 16,
    "slot_width": None,
    "ecc_corrected": 0,
    "ecc_uncorrected": 0,
    "retired_pages": None,
    "remapped_rows": 0,
    "repair_pending": False,
    "remap_failed": False,
    "fabric_state": None,
    "fabric_status": None,
    "nvlinks": {"up": 12, "down": [], "recoveries": 0},
}
AT_WORK = {"jobs": ["7"], "utilization": 99}


def links(up, *down):
    return {"nvlinks": {"up": up, "down": list(down), "recoveries": 0}}


# The rule, the GPU, a like GPU beside it or None, and the status.
CONDITIONS = {
    "an idle link's generation": ("pcie", {}, {"pcie_generation": 4}, "passed"),
    "a working link's generation": ("pcie", AT_WORK, None, "warning"),
    "the same beside a faster one": ("pcie", AT_WORK, {"pcie_generation": 4}, "failed"),
    "a narrow link, as clouds have": ("pcie", {"pcie_width": 8}, {"pcie_width": 8}, "warning"),
    "a narrow link beside a wide one": ("pcie", {"pcie_width": 8}, {}, "failed"),
    "a narrow slot": ("pcie", {"pcie_width": 4, "slot_width": 4}, {}, "passed"),
    "a virtual GPU": ("pcie", {"pcie_width": None}, None, "skipped"),
    "the power limit": ("throttling", {"throttle": 0x4}, None, "passed"),
    "clocks that were set": ("throttling", {"throttle": 0x102}, None, "passed"),
    "a bare hardware slowdown": ("throttling", {"throttle": 0x8}, None, "failed"),
    "no mask": ("throttling", {"throttle": None}, None, "skipped"),
    "59 pages": ("retired_rows", {"retired_pages": 59}, None, "passed"),
    "60 pages": ("retired_rows", {"retired_pages": 60}, None, "failed"),
    "no ECC": ("ecc", {"ecc_corrected": None, "ecc_uncorrected": None}, None, "skipped"),
    "one GPU of a board, in a VM": ("nvlink", links(0), None, "skipped"),
    "a board's GPU with no link": ("nvlink", links(0), {}, "failed"),
    "a card with no bridge": ("nvlink", {**links(0, 0, 1), "name": "A40"}, {"name": "A40"}, "skipped"),
    "links that all lack": ("nvlink", links(8, 8, 9), links(8, 8, 9), "warning"),
    "fewer links, none named": ("nvlink", links(11), {}, "failed"),
}


@pytest.mark.parametrize(("rule", "own", "other", "status"), CONDITIONS.values(), ids=CONDITIONS)
def test_a_condition(rule, own, other, status):
    gpus = [SOUND | own, *([] if other is None else [SOUND | other | {"uuid": "GPU-1"}])]
    assert getattr(hardware, rule)(gpus[0], hardware.Setting(gpus)).status == status


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("Xid (PCI:0000:3b:00): 13, pid='<unknown>', name=<unknown>, Graphics SM Warp Exception", "passed"),
        ("Xid (PCI:0000:3B:00 GPU-I:05): 94, pid=7194, Contained: SM (0x1). RST: No, D-RST: No", "warning"),
        ("Xid (0000:3b:00): 79, GPU has fallen off the bus.", "failed"),
        (
            "Xid (PCI:0000:3b:00): 154, GPU recovery action changed from 0x0 (None) to 0x1 (GPU Reset Required)",
            "failed",
        ),
        (
            "Xid (PCI:0000:3b:00): 154, GPU recovery action changed from 0x1 (GPU Reset Required) to 0x0 (None)",
            "warning",
        ),
        ("Xid (PCI:0000:3b:00): 145, RLW_SRC_TRACK Nonfatal XC0 i0 Link 04", "warning"),
        ("Xid (PCI:0000:3b:00): 149, NETIR_LINK_EVT Fatal XC0 i0 Link 00", "failed"),
        ("Xid (PCI:0000:3b:00): 999, of a later driver", "warning"),
    ],
)
def test_an_xid_error(line, status):
    (xid,) = xids_in([f"[ 7.0] NVRM: {line}"] * 2)
    assert (xid["address"], xid["count"], xids.judged([xid]).status) == ("0000:3b:00.0", 2, status)


def test_the_doctor_reads_xid_errors_by_the_same_classes(host):
    host.working().program("dmesg", "NVRM: Xid (PCI:0000:00:00): 31, pid=5, name=python")
    assert not [each for each in host.findings() if "Xid" in each["evidence"]]
    host.program("dmesg", "NVRM: Xid (PCI:0000:00:00): 48, pid=5, name=python")
    assert "double-bit ECC error" in host.only("gpu-hardware-fault")["evidence"]


def test_a_later_driver_that_knows_only_the_new_name_and_a_slot_of_eight_lanes(host):
    answers = {"uuid": "GPU-1", "name": "H100", "pci.bus_id": "00000000:0A:00.0", "clocks_event_reasons.active": "0x48"}
    answers |= {"fabric.state": "Completed", "fabric.status": "Success", "temperature.gpu": "[Unknown Error, 999]"}
    script = f"""#!{sys.executable}
import sys
fields = sys.argv[1].partition("=")[2].split(",")
if "clocks_throttle_reasons.active" in fields:
    sys.exit('Field "clocks_throttle_reasons.active" is not a valid field to query.')
print(", ".join({answers}.get(field, "[N/A]") for field in fields))
"""
    host.write("usr/bin/nvidia-smi", script).write("sys/devices/port/max_link_width", "8")
    host.write("sys/devices/port/gpu/vendor").write("sys/bus/pci/devices/other")
    (host.root / "sys/bus/pci/devices/0000:0a:00.0").symlink_to(host.root / "sys/devices/port/gpu")
    (state,) = gpu_state.gpu_states(str(host.root))["gpus"]
    assert (state["throttle"], state["slot_width"], state["fabric_status"]) == (0x48, 8, "Success")
    assert (state["temperature"], state["complaints"], state["nvlinks"]) == (None, ["Unknown Error"], None)


@pytest.mark.parametrize(
    ("state", "is_busy"),
    [
        ({"jobs": ["7"]}, True),
        ({"memory_used": 30000}, True),
        ({"memory_used": 400, "utilization": 80}, True),
        ({"utilization": 80}, False),
        ({"memory_used": 1500, "utilization": 3, "display": True}, False),
    ],
)
def test_what_is_busy(state, is_busy):
    assert bool(why_busy(SOUND | state)) == is_busy


def stack(name, torch=None, cuda=True, proven=True):
    versions = {**({"torch": torch} if torch else {}), **({"cuda": "12.4"} if cuda else {})}
    return {"name": name, "path": name, "versions": versions, "proven": proven}


def test_the_burn_takes_the_newest_torch_that_works_on_the_gpus():
    stacks = [stack("jax"), stack("old", "1.7.1"), stack("a", "2.9.1"), stack("b", "2.10.0")]
    stacks += [stack("broken", "2.12.0", proven=False), stack("cpu", "2.13.0", cuda=False)]
    assert [choose_stack(stacks, *wish) for wish in (("", True), ("", False), ("a", True))] == ["b", "cpu", "a"]
    for name, said in [
        ("jax", "has no torch"),
        ("old", "needs 1.10"),
        ("cpu", "only for the CPU"),
        ("olt", "mean old"),
    ]:
        with pytest.raises(BadInput, match=said):
            choose_stack(stacks, name, True)


def test_bus_bandwidth_is_that_of_nccl_tests():
    rank = {"ranks": 8, "bytes": 10**9, "seconds": 0.01, "sums": 7, "wrong": 0}
    ran = {"results": [rank] * 8, "failure": None, "output": ""}
    measured = computing.all_reduce_check("all-reduce", ran, 8, True)["measured"]
    assert (measured["algbw_gbps"], measured["busbw_gbps"]) == (100, 175)
    assert computing.all_reduce_check("all-reduce", ran | {"results": [rank] * 7}, 8, True)["status"] == "failed"


def burnt(name, *speeds, model="A100"):
    gpus = [{"address": str(index), "name": model} for index in range(len(speeds))]
    loads = [
        {
            "name": "load",
            "device": "gpu",
            "gpu": index,
            "address": str(index),
            "measured": {"tflops": speed, "dtype": ""},
        }
        for index, speed in enumerate(speeds)
    ]
    return {"name": name, "gpus": gpus, "checks": loads}


def test_a_gpu_is_slow_only_beside_its_own_model():
    hosts = [burnt("a", 250, 245, 200), burnt("b", 255), burnt("c", 120), burnt("d", 30, model="T4")]
    statuses = {name: [check["status"] for check in checks] for name, checks in fleet.speed_checks(hosts).items()}
    assert statuses == {"a": ["passed", "passed", "warning"], "b": ["passed"], "c": ["failed"]}


def test_who_meets_where():
    def offer(address, *gpus):
        return {"address": address, "port": 7, "ranks": {"gpus": gpus}}

    offers = {"tunnel": offer("127.0.0.1", "GPU-0"), "login": offer("192.0.2.1"), "node": offer("192.0.2.2", "GPU-0")}
    assert fleet.meeting_for("tunnel", offers) == {"address": "192.0.2.2", "port": 7, "hosts": 2, "place": 1}
    assert "this one has none" in fleet.meeting_for("login", offers)


def test_a_hosts_name_stays_one_label(tmp_path):
    name = 'a"} 1\nb\\'
    (tmp_path / "gpus.prom").write_text(metrics_text([unexamined(name, {"exit_code": 1, "message": ""})], 0))
    assert samples_in(tmp_path / "gpus.prom", "dlstack_host_up", "host") == {name: 0}


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"dlstack_burn": "1m"}, "whole number of seconds"),
        ({"dlstack_metrics": "/dev/null"}, "plain file"),
        ({"dlstack_metrics": "/dev/stdout"}, "plain file"),
        ({"dlstack_metrics": "/no/such/gpus.prom"}, "no folder"),
        ({"health_gpus": "eight"}, "whole number"),
        ({"health_ignore": "pci"}, "Did you mean pcie"),
        ({"health_stack": "../x"}, "cannot name a stack"),
        ({"health_address": "a b"}, "name or IP address"),
    ],
)
def test_bad_input(variables, said):
    with pytest.raises(BadInput, match=said):
        parse_health(variables.get)
