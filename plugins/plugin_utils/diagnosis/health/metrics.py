"""Writes reports in Prometheus's text format. node_exporter's textfile collector takes no timestamps on samples."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from ...model.gpu_facts import GpuState
from ...model.health import GpuHealth, HealthCheck, HostHealth
from ..host.hardware import THROTTLE_FAULTS, THROTTLE_WARNINGS
from ..host.xids import kind_of

Sample = tuple[str, Mapping[str, object], float | None]
PREFIX = "dlstack_"
GAUGES = {
    "health_last_run_timestamp_seconds": "When the health check ended.",
    "host_up": "1 if the host could be examined.",
    "host_healthy": "1 if every check could be done and none failed.",
    "host_gpus": "GPUs that the driver runs.",
    "host_check_status": "A check of the whole host: 0 passed, 1 warning, 2 failed, -1 skipped.",
    "gpu_check_status": "A check of one GPU: 0 passed, 1 warning, 2 failed, -1 skipped.",
    "gpu_healthy": "1 if no check of the GPU failed.",
    "gpu_computed": "1 if the GPU computed the known answer.",
    "gpu_busy": "1 if other jobs use the GPU.",
    "gpu_temperature_celsius": "The GPU's temperature; after a burn, the highest under load.",
    "gpu_throttled": "1 if the GPU lowers its clocks for heat or for its power supply.",
    "gpu_ecc_errors": "ECC errors since the driver was loaded.",
    "gpu_retired_pages": "Memory pages that were retired.",
    "gpu_remapped_rows": "Memory rows that were remapped.",
    "gpu_xid_errors": "Xid errors in the kernel's log.",
    "gpu_pcie_link_width": "Lanes of the PCIe link.",
    "gpu_pcie_link_generation": "Generation of the PCIe link, which drops at rest.",
    "gpu_nvlinks_up": "NVLinks that are up.",
    "gpu_load_flops": "Floating-point operations a second under the burn's load.",
    "all_reduce_bus_bytes_per_second": "Bus bandwidth of the all-reduce, as nccl-tests defines it.",
}
_STATUS = {"skipped": -1, "passed": 0, "warning": 1, "failed": 2}


def metrics_text(hosts: Sequence[HostHealth], now: float) -> str:
    samples: list[Sample] = [("health_last_run_timestamp_seconds", {}, round(now))]
    samples += [sample for host in hosts for sample in _of_host(host)]
    lines = []
    for name, meaning in GAUGES.items():
        own = [(labels, value) for of, labels, value in samples if of == name and value is not None]
        if own:
            lines += [f"# HELP {PREFIX}{name} {meaning}", f"# TYPE {PREFIX}{name} gauge"]
            lines += [f"{PREFIX}{name}{_labels(labels)} {value:.15g}" for labels, value in own]
    return "".join(f"{line}\n" for line in lines)


def _labels(labels: Mapping[str, object]) -> str:
    escapes = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n"})
    pairs = ",".join(f'{name}="{str(value).translate(escapes)}"' for name, value in labels.items())
    return f"{{{pairs}}}" if pairs else ""


def _of_host(host: HostHealth) -> Iterator[Sample]:
    labels = {"host": host["name"]}
    yield "host_up", labels, bool(host["checks"])
    yield "host_healthy", labels, host["verdict"] not in ("faulty", "unknown")
    if host["checks"]:
        yield "host_gpus", labels, sum(bool(gpu["state"]) for gpu in host["gpus"])
    yield from _of_checks([check for check in host["checks"] if "address" not in check], labels)
    for gpu in host["gpus"]:
        own = {"gpu": "" if gpu["index"] is None else gpu["index"], "uuid": gpu["uuid"] or ""}
        checks = [check for check in host["checks"] if check.get("address") == gpu["address"]]
        yield from _of_gpu(gpu, checks, {**labels, **own, "address": gpu["address"], "model": gpu["name"]})


def _of_checks(checks: Sequence[HealthCheck], labels: Mapping[str, object]) -> Iterator[Sample]:
    for name in dict.fromkeys(check["name"] for check in checks):
        worst = max(_STATUS[check["status"]] for check in checks if check["name"] == name)
        yield "gpu_check_status" if "address" in labels else "host_check_status", {**labels, "check": name}, worst
    for measured in (check["measured"] for check in checks if "busbw_gbps" in check.get("measured", {})):
        which = {"backend": measured["backend"], "scope": "fleet" if measured["hosts"] > 1 else "host"}
        yield "all_reduce_bus_bytes_per_second", {**labels, **which}, measured["busbw_gbps"] * 1e9


def _of_gpu(gpu: GpuHealth, checks: Sequence[HealthCheck], labels: Mapping[str, object]) -> Iterator[Sample]:
    passed = {check["name"]: check for check in checks if check["status"] == "passed"}
    yield "gpu_healthy", labels, gpu["verdict"] != "faulty"
    yield "gpu_computed", labels, "known-answer" in passed
    yield "gpu_busy", labels, gpu["busy"]
    yield from _of_checks(checks, labels)
    for xid in gpu["xids"]:
        yield "gpu_xid_errors", {**labels, "xid": xid["code"], "kind": kind_of(xid)}, xid["count"]
    if "load" in passed:
        yield "gpu_load_flops", labels, passed["load"]["measured"]["tflops"] * 1e12
    if gpu["state"]:
        yield from _of_state(gpu["state"], labels)


def _of_state(state: GpuState, labels: Mapping[str, object]) -> Iterator[Sample]:
    yield "gpu_temperature_celsius", labels, state["temperature"]
    if state["throttle"] is not None:
        yield "gpu_throttled", labels, bool(state["throttle"] & sum([*THROTTLE_FAULTS, *THROTTLE_WARNINGS]))
    yield "gpu_ecc_errors", {**labels, "kind": "corrected"}, state["ecc_corrected"]
    yield "gpu_ecc_errors", {**labels, "kind": "uncorrected"}, state["ecc_uncorrected"]
    yield "gpu_retired_pages", labels, state["retired_pages"]
    yield "gpu_remapped_rows", labels, state["remapped_rows"]
    yield "gpu_pcie_link_width", labels, state["pcie_width"]
    yield "gpu_pcie_link_generation", labels, state["pcie_generation"]
    if state["nvlinks"]:
        yield "gpu_nvlinks_up", labels, state["nvlinks"]["up"]
