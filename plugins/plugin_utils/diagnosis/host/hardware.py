"""Rules for a GPU's condition. Each gives a check: `health` shows them all, and the doctor those that found trouble."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...model.errors import listed
from ...model.gpu_facts import GpuState
from ...model.health import HealthCheck, Status
from .report import HostReport, Observation

# The bits of NVML's mask, the most telling first. The others, such as the power limit, are no trouble.
THROTTLE_FAULTS = {0x40: "hardware thermal slowdown", 0x80: "power brake", 0x08: "hardware slowdown"}
THROTTLE_WARNINGS = {0x20: "software thermal slowdown"}
MOST_RETIRED_PAGES = 59  # From 60, NVIDIA replaces the GPU. Its table holds 64.
MOST_CORRECTED_ERRORS = 1000
_AT_WORK = 50  # per cent of utilization


class Judged(NamedTuple):
    status: Status
    detail: str
    cause: str | None = None


class Setting(NamedTuple):
    """What a GPU is judged beside."""

    gpus: Sequence[GpuState]  # all of its host's
    has_switches: bool = False
    in_mig_mode: Collection[str] = ()  # UUIDs, as is the next
    loaded: Collection[str] = ()  # their states were read under the burn's load

    def like(self, gpu: GpuState) -> list[GpuState]:
        return [other for other in self.gpus if other["name"] == gpu["name"] and other["uuid"] != gpu["uuid"]]

    def is_at_work(self, gpu: GpuState) -> bool:
        return gpu["uuid"] in self.loaded or bool(gpu["jobs"] and (gpu["utilization"] or 0) >= _AT_WORK)


def responds(gpu: GpuState, _setting: Setting) -> Judged | None:
    if not gpu["complaints"]:
        return None
    said = f"nvidia-smi says: {listed(gpu['complaints'])}"
    if "GPU is lost" in gpu["complaints"]:
        return Judged("failed", said, "gpu-hardware-fault")
    if "GPU requires reset" in gpu["complaints"]:
        return Judged("failed", said, "gpu-needs-reset")
    return Judged("warning", said, "gpu-errors-seen")


def ecc(gpu: GpuState, _setting: Setting) -> Judged:
    corrected, uncorrected = gpu["ecc_corrected"], gpu["ecc_uncorrected"]
    if uncorrected is None:
        return Judged("skipped", "it has no ECC, or that is off")
    if uncorrected:
        return Judged("failed", counted(uncorrected, "uncorrected ECC error"), "gpu-needs-reset")
    if (corrected or 0) > MOST_CORRECTED_ERRORS:
        return Judged("warning", f"{corrected} corrected ECC errors", "gpu-errors-seen")
    return Judged("passed", f"{counted(corrected, 'error')}, all corrected" if corrected else "no errors")


def retired_rows(gpu: GpuState, _setting: Setting) -> Judged:
    pages, rows = gpu["retired_pages"], gpu["remapped_rows"]
    so_far = counted(pages, "retired page") if pages else counted(rows, "remapped row") if rows else "none"
    if gpu["remap_failed"]:
        return Judged("failed", "the remapping of a row has failed", "gpu-memory-worn")
    if (pages or 0) > MOST_RETIRED_PAGES:
        return Judged("failed", so_far, "gpu-memory-worn")
    if gpu["repair_pending"]:
        what = "a page's retirement" if rows is None else "a row's remapping"
        return Judged("failed", f"{what} is pending, and bad memory stays in use until a reset", "gpu-needs-reset")
    if pages is None and rows is None:
        return Judged("skipped", "it tells of no retired pages or remapped rows")
    return Judged("passed", so_far)


def throttling(gpu: GpuState, setting: Setting) -> Judged:
    mask = gpu["throttle"]
    if mask is None:
        return Judged("skipped", "it does not tell why its clocks are lowered")
    when = " under load" if gpu["uuid"] in setting.loaded else ""
    heat = "" if gpu["temperature"] is None else f", at {gpu['temperature']} C"
    if reasons := [name for bit, name in (THROTTLE_FAULTS | THROTTLE_WARNINGS).items() if mask & bit]:
        status: Status = "failed" if mask & sum(THROTTLE_FAULTS) else "warning"
        return Judged(status, f"{reasons[0]}{when}{heat}", "gpu-throttled")
    return Judged("passed", f"none for heat or power supply{when}")


def pcie(gpu: GpuState, setting: Setting) -> Judged:
    """A slow link may be by design, so it is a fault only beside a like GPU with a faster one."""
    width, generation, like = gpu["pcie_width"], gpu["pcie_generation"], setting.like(gpu)
    if not width or not gpu["pcie_width_max"]:
        return Judged("skipped", "it tells nothing of its link")
    possible = min(gpu["pcie_width_max"], gpu["slot_width"] or gpu["pcie_width_max"])
    if width < possible:
        is_odd = any((other["pcie_width"] or 0) > width for other in like)
        return Judged("failed" if is_odd else "warning", f"the link is x{width}, of x{possible}", "pcie-link-degraded")
    lanes = f"x{width}, all that its slot has" if width < gpu["pcie_width_max"] else f"x{width}"
    if not generation or generation >= (gpu["pcie_generation_max"] or 0):
        return Judged("passed", f"{lanes}, generation {generation}" if generation else lanes)
    if not setting.is_at_work(gpu):
        return Judged("passed", f"{lanes}; the generation drops at rest, so only --burn judges it")
    is_odd = any((other["pcie_generation"] or 0) > generation for other in like)
    detail = f"under load the link is of generation {generation}, of {gpu['pcie_generation_max']}"
    return Judged("failed" if is_odd else "warning", detail, "pcie-link-degraded")


def nvlink(gpu: GpuState, setting: Setting) -> Judged:
    """Some boards leave links unwired, so one that is down is a fault only where like GPUs have more."""
    links = gpu["nvlinks"]
    if links is None:
        return Judged("skipped", "it has no NVLink")
    most = max((other["nvlinks"]["up"] for other in setting.like(gpu) if other["nvlinks"]), default=0)
    if not links["up"]:
        if gpu["uuid"] in setting.in_mig_mode:
            return Judged("skipped", "MIG mode turns NVLink off")
        # A card in a slot has links only through a bridge, which joins two.
        if setting.has_switches or (most and "SXM" in gpu["name"]):
            return Judged("failed", "all its links are down", "nvlink-degraded")
        return Judged("skipped", "no link is connected")
    if links["down"] or links["up"] < most:
        down = f"; down: link {listed(map(str, links['down']))}" if links["down"] else ""
        if links["up"] < most:
            return Judged("failed", f"{links['up']} up, where a like GPU has {most}{down}", "nvlink-degraded")
        return Judged("warning", f"{links['up']} up{down}", "nvlink-degraded")
    if links["recoveries"]:
        return Judged("warning", counted(links["recoveries"], "recovery error"), "nvlink-degraded")
    return Judged("passed", f"all {links['up']} are up")


def fabric(gpu: GpuState, _setting: Setting) -> Judged | None:
    state, status = gpu["fabric_state"], gpu["fabric_status"]
    if state is None:
        return None
    if state != "Completed":
        return Judged("failed", f"its registration with the fabric is {state}", "fabric-manager-missing")
    if status not in (None, "Success"):
        return Judged("failed", f"its registration with the fabric ended in: {status}", "nvlink-degraded")
    return Judged("passed", "registered")


_CONDITIONS = {
    "responds": responds,
    "ecc": ecc,
    "retired-rows": retired_rows,
    "throttling": throttling,
    "pcie": pcie,
    "nvlink": nvlink,
    "fabric": fabric,
}


def condition_checks(report: HostReport, loaded: Collection[str] = ()) -> Iterator[HealthCheck]:
    in_mig_mode = [gpu.get("uuid", "") for gpu in report.working_gpus if "mig" in gpu]
    setting = Setting(report.states, bool(report.driver["fabric"]["switches"]), in_mig_mode, loaded)
    for name, rule in _CONDITIONS.items():
        for gpu in report.states:
            if judged := rule(gpu, setting):
                yield check_of(name, judged, gpu)


def check_of(name: str, judged: Judged, gpu: GpuState | None = None) -> HealthCheck:
    check: HealthCheck = {"name": name, "device": "gpu", "status": judged.status, "detail": judged.detail}
    if judged.status == "skipped":
        check["reason"] = judged.detail
    if gpu:
        check["gpu"], check["address"] = gpu["index"], gpu["address"]
    if judged.cause:
        check["cause"] = judged.cause
    return check


def observations_in(checks: Iterable[HealthCheck]) -> Iterator[Observation]:
    for check in checks:
        if "cause" in check:
            clues = {"gpu_address": check["address"]} if "address" in check else {}
            if check["name"] == "fabric":
                clues["installed_service"] = "nvidia-fabricmanager"
            evidence = f"{subject_of(check)}: {check['detail']}."
            yield Observation(check["cause"], evidence, clues, warning=check["status"] == "warning")


def subject_of(check: HealthCheck) -> str:
    if "gpu" in check:
        return f"GPU {check['gpu']} ({check['address']})"
    return f"The GPU at {check['address']}" if "address" in check else check["name"]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def condition(report: HostReport) -> Iterator[Observation]:
    return observations_in(condition_checks(report))


RULES = (condition,)
