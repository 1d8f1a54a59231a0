"""Judges what the programs computed: the known answer, the load and the all-reduce."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....module_utils.common.commands import last_lines
from ...model.errors import listed
from ...model.gpu_facts import GpuState
from ...model.health import HealthCheck, Ran
from ..host.hardware import Judged, check_of, counted
from ..host.report import HostReport
from ..knowledge import knowledge

_CROWDED_OUT = ("gpu-memory-full", "gpu-busy")


def known_answer(runs: Sequence[Ran], report: HostReport) -> Judged:
    """Judge a GPU by check_driver.py's runs on it: one, or one for each MIG instance."""
    skipped = []
    for ran in runs:
        ended = [result for result in ran["results"] if result["status"] != "running"]
        if ran["failure"] or not ended:
            return Judged("failed", _how_it_ended(ran), "gpu-hardware-fault")
        detail = _one_line(ended[0]["detail"])
        if ended[0]["status"] == "failed":
            is_wrong = "values are wrong" in detail
            return Judged("failed", detail, "gpu-miscalculates" if is_wrong else _cause_of(detail, report))
        if ended[0]["status"] == "skipped":
            skipped.append(detail.removeprefix("GPU 0 was "))
    return Judged("skipped", skipped[0]) if skipped else Judged("passed", detail)


def why_unfit(ran: Ran, report: HostReport) -> str | None:
    """Return why a load's torch is to blame, where it failed and the device is not."""
    if not ran["results"]:
        has_exited = (ran["failure"] or "").startswith("exit code")
        return f"The burn's Python did not start: {_how_it_ended(ran)}." if has_exited else None
    result = ran["results"][0]
    cause = knowledge().causes[_cause_of(result.get("error", ""), report)]
    if "unfit" in result or (cause.is_fault and cause.id != "gpu-hardware-fault"):
        return f"The burn cannot use this torch: {_one_line(result.get('unfit') or result['error'])}."
    return None


def load_check(ran: Ran, gpu: GpuState | None, seconds: int, report: HostReport) -> HealthCheck:
    """Judge the load on a GPU or, with None, on the CPU."""
    result = ran["results"][0] if ran["results"] else {}
    error = _one_line(result.get("error", ""))
    if _cause_of(error, report) in _CROWDED_OUT:
        judged = Judged("skipped", "left alone, as another job took it")
    elif error or not result:
        judged = Judged("failed", error or _how_it_ended(ran), "gpu-hardware-fault")
    elif result["wrong"]:
        judged = Judged("failed", f"{result['wrong']} of {result['products']} products were wrong", "gpu-miscalculates")
    else:
        judged = Judged("passed", f"every product of {seconds} s was right")
    if not gpu:
        judged = Judged(judged.status, f"on the CPU, {judged.detail}")
    check: HealthCheck = {**check_of("load", judged, gpu), "device": "gpu" if gpu else "cpu"}
    if judged.status == "passed":
        check["measured"] = {"tflops": _rounded(result["flops"] / 1e12), "dtype": result["dtype"]}
        check["measured"] |= {"products": result["products"], "seconds": seconds}
    return check


def under_load(gpu: GpuState, samples: Sequence[GpuState]) -> GpuState:
    """Return the state after a load, with the most heat, all throttling and the best link that the load saw."""
    throttle = gpu["throttle"]
    for sample in samples:
        if sample["throttle"] is not None:
            throttle = (throttle or 0) | sample["throttle"]
    return {
        **gpu,
        "throttle": throttle,
        "temperature": max(filter(None, (sample["temperature"] for sample in samples)), default=None),
        "pcie_generation": max(filter(None, (sample["pcie_generation"] for sample in samples)), default=None),
        "pcie_width": max(filter(None, (sample["pcie_width"] for sample in samples)), default=None),
    }


def bus_bandwidth(size: int, seconds: float, ranks: int) -> float:
    """Return an all-reduce's bytes a second as nccl-tests defines them, comparable for any number of ranks."""
    return size / seconds * 2 * (ranks - 1) / ranks


def all_reduce_check(name: str, ran: Ran, own_ranks: int, on_gpus: bool, hosts: int = 1) -> HealthCheck:
    """Judge an all-reduce by one host's ranks."""
    results = ran["results"]
    errors = [_one_line(result["error"]) for result in results if "error" in result]
    wrong = [result for result in results if result.get("wrong")]
    where = "over NCCL" if on_gpus else "over gloo on the CPU"
    measured: dict[str, Any] = {}
    if wrong:
        sums = f"{wrong[0]['wrong']} of {wrong[0]['sums']} sums"
        judged = Judged("failed", f"{where}, {sums} were wrong on {counted(len(wrong), 'rank')}", "all-reduce-failed")
    elif errors or ran["failure"] or len(results) != own_ranks:
        judged = Judged("failed", f"{where}, {errors[0] if errors else _how_it_ended(ran)}", "all-reduce-failed")
    else:
        ranks, size = results[0]["ranks"], results[0]["bytes"]
        seconds = sum(result["seconds"] for result in results) / len(results)
        bus = _rounded(bus_bandwidth(size, seconds, ranks) / 1e9)
        measured = {"backend": "nccl" if on_gpus else "gloo", "ranks": ranks, "hosts": hosts, "bytes": size}
        measured |= {"seconds": _rounded(seconds), "algbw_gbps": _rounded(size / seconds / 1e9), "busbw_gbps": bus}
        who = f"{ranks} ranks" + (f" on {hosts} hosts" if hosts > 1 else "")
        judged = Judged("passed", f"{who} {where}: every sum was right, bus bandwidth {bus:g} GB/s")
    check: HealthCheck = {**check_of(name, judged), "device": "gpu" if on_gpus else "cpu"}
    if measured:
        check["measured"] = measured
    return check


def _cause_of(error: str, report: HostReport) -> str:
    """Return the cause that the doctor reads in an error of dlstack's own programs, or else blame the GPU."""
    if "libcuda.so" in error:
        return "driver-library-missing"
    sure = [knowledge().causes[each.cause] for each in report.findings_in(error) if not each.check]
    return next((cause.id for cause in sure if cause.is_fault or cause.id in _CROWDED_OUT), "gpu-hardware-fault")


def _how_it_ended(ran: Ran) -> str:
    lines = [line for line in ran["output"].splitlines() if "Error:" in line and "ChildFailedError" not in line]
    said = _one_line(lines[-1] if lines else last_lines(ran["output"], 2))
    return listed(filter(None, [ran["failure"] or "it gave no result", said]), "and it said:")


def _one_line(text: str) -> str:
    return " ".join(text.split())[:400].removesuffix(".")


def _rounded(value: float) -> float:
    return float(f"{value:.4g}")
