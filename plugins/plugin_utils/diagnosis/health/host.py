"""Turns the doctor's rules into a host's checks, and its checks into its report."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from ....module_utils.facts.gpu_access import is_confined
from ...model.gpu_facts import GpuState
from ...model.health import CHECKS, GpuHealth, HealthCheck, HostHealth, Settings
from ...solver.usable_gpus import access_of
from ..host import driver, kernels
from ..host.diagnose import findings_of
from ..host.hardware import Judged, check_of, condition_checks, counted, observations_in
from ..host.report import HostReport, Observation
from ..host.xids import xid_checks
from .free_gpus import why_busy
from .verdicts import concluded, unless_ignored

# The doctor's rules behind each check of the host as a whole. Its others concern programs, or the next boot.
_RULES = {
    "driver": (
        kernels.running_kernel,
        driver.bound_to_another_driver,
        driver.branch_fits_gpu,
        driver.libraries_match_module,
        driver.programs_reach_driver,
        driver.module_loads,
        driver.kernel_log,
        driver.nvidia_smi,
    ),
    "count": (driver.no_gpu, driver.gpu_count),
    "fabric-manager": (driver.fabric_manager,),
}


def host_health(
    name: str, report: HostReport, settings: Settings, computed: Sequence[HealthCheck], loaded: Collection[str] = ()
) -> HostHealth:
    """`computed` are the checks of what the GPUs computed, and `loaded` the UUIDs of those that were under load."""
    observed = {check: [each for rule in rules for each in rule(report)] for check, rules in _RULES.items()}
    observed["driver"] += _unanswered(report)
    observed["count"] = [*_miscounted(report, settings), *(each for each in observed["count"] if not each.warning)]
    of_gpus = [*xid_checks(report, settings.ignore), *condition_checks(report, loaded), *computed]
    checks = unless_ignored([*_of_the_host(report, observed), *of_gpus], settings.ignore)
    checks.sort(key=lambda check: CHECKS.index(check["name"]))
    causes = [each for check, found in observed.items() if check not in settings.ignore for each in found]
    findings = findings_of([*causes, *observations_in(checks)], report.context)
    health: HostHealth = {
        "name": name,
        "verdict": "unknown",
        "summary": "",
        "gpus": [*(_listed(gpu, report) for gpu in report.states), *_unlisted(report, checks)],
        "checks": checks,
        "findings": [finding.as_json() for finding in findings if finding.severity != "none"],
    }
    return concluded(health)


def _unanswered(report: HostReport) -> Iterator[Observation]:
    error = report.details["states"]["error"]
    if error or (report.working_gpus and not report.states):
        yield Observation("gpu-hardware-fault", f"Asked for the GPUs' condition, nvidia-smi gave: {error or 'nothing'}")


def _miscounted(report: HostReport, settings: Settings) -> Iterator[Observation]:
    """A GPU that is gone from the bus too, as after a reboot, shows only against the number that is expected."""
    found = max(len(report.states), len(report.working_gpus))
    if settings.gpus is not None and found != settings.gpus:
        evidence = f"The driver runs {counted(found, 'GPU')}, and this host should have {settings.gpus}."
        yield Observation("gpu-hardware-fault", evidence, warning=found > settings.gpus)
    elif settings.require_gpu and not report.has_gpu:
        yield Observation("no-gpu", "No NVIDIA GPU was found, and one is required.")


def _of_the_host(report: HostReport, observed: dict[str, list[Observation]]) -> Iterator[HealthCheck]:
    for name, found in observed.items():
        sure = [each for each in found if not each.check]
        if faults := [each for each in sure if not each.warning] or [each for each in found if not sure]:
            yield check_of(name, Judged("failed", _evidence(faults)))
        elif sure:
            yield check_of(name, Judged("warning", _evidence(sure)))
        elif judged := _without_trouble(name, report):
            yield check_of(name, judged)


def _evidence(observed: Sequence[Observation]) -> str:
    return " ".join(" ".join(dict.fromkeys(each.evidence for each in observed)).split()).removesuffix(".")


def _without_trouble(name: str, report: HostReport) -> Judged | None:
    listed, on_the_bus = len(report.working_gpus), len(report.facts["pci"])
    if name == "fabric-manager":
        if not report.driver["fabric"]["switches"] or not report.loaded_version:
            return None
        return Judged("skipped", "a container cannot see it") if report.in_container else Judged("passed", "it runs")
    if not report.has_gpu:
        return Judged("skipped", "no NVIDIA GPU was found") if name == "count" else None
    if name == "driver":
        return (
            Judged("passed", f"{report.loaded_version} answers")
            if listed
            else Judged("failed", "there is no nvidia-smi")
        )
    if not listed:
        return Judged("skipped", f"{on_the_bus} on the PCI bus, and nvidia-smi gives no list")
    if not on_the_bus or access_of(report.facts)["job"]:
        return Judged("skipped", f"the driver runs {listed}, and here that cannot be compared with the PCI bus")
    return Judged("passed", f"the driver runs {listed}, and the PCI bus has {on_the_bus}")


def _listed(gpu: GpuState, report: HostReport) -> GpuHealth:
    return {
        "index": gpu["index"],
        "uuid": gpu["uuid"],
        "name": gpu["name"],
        "address": gpu["address"],
        "verdict": "unknown",
        "busy": bool(why_busy(gpu)),
        "state": gpu,
        "xids": [xid for xid in report.driver["xids"] if xid["address"] == gpu["address"]],
    }


def _unlisted(report: HostReport, checks: Sequence[HealthCheck]) -> Iterator[GpuHealth]:
    """Yield the GPUs on the bus that the driver should run, and does not."""
    has_failed = any(check["status"] == "failed" for check in checks if check["name"] in ("driver", "count"))
    if not has_failed or is_confined(access_of(report.facts)):
        return
    answering = {gpu["address"] for gpu in report.states}
    for device in report.facts["pci"]:
        if device["address"] not in answering and device["driver"] not in ("vfio-pci", "pci-stub"):
            model = report.gpu_at(device)
            yield {
                "index": None,
                "uuid": None,
                "name": model.name if model else f"10de:{device['id']}",
                "address": device["address"],
                "verdict": "faulty",
                "busy": False,
                "state": None,
                "xids": [xid for xid in report.driver["xids"] if xid["address"] == device["address"]],
            }
