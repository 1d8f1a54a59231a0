"""The rule for the Xid errors in the kernel's log, by their classes in catalog/failures/xids.yml."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from ....module_utils.facts.gpu_access import is_confined
from ...model.gpu_facts import Xid
from ...model.health import HealthCheck
from ...solver.usable_gpus import access_of
from ..knowledge import knowledge
from .hardware import Judged, check_of, observations_in
from .report import HostReport, Observation

_UNREADABLE = "this user may not read the kernel's log; root may, and the groups adm and systemd-journal"


def kind_of(xid: Xid) -> str:
    """Return "fault", "warning" or "application"."""
    kind = next((kind for kind, codes in knowledge().xids.items() if str(xid["code"]) in codes), "warning")
    return "fault" if kind == "warning" and re.search(knowledge().fatal_xid_line, xid["line"]) else kind


def judged(xids: Sequence[Xid]) -> Judged:
    """Judge one GPU by its errors."""

    def named(*kinds: str) -> str:
        return "; ".join(_named(xid) for kind in kinds for xid in xids if kind_of(xid) == kind)

    if named("fault"):
        return Judged("failed", named("fault", "warning"), "gpu-hardware-fault")
    if named("warning"):
        return Judged("warning", named("warning"), "gpu-errors-seen")
    return Judged("passed", f"only programs' own errors: {named('application')}" if xids else "none since the boot")


def _named(xid: Xid) -> str:
    meanings = [codes[str(xid["code"])] for codes in knowledge().xids.values() if str(xid["code"]) in codes]
    meaning = meanings[0] if meanings else xid["line"].partition(", ")[2]
    return f"Xid {xid['code']} ({meaning})" + (f", {xid['count']} times" if xid["count"] > 1 else "")


def xid_checks(report: HostReport, ignored: Collection[str] = ()) -> Iterator[HealthCheck]:
    log = report.driver["kernel_log"]
    if not report.has_gpu:
        return
    # Under WSL and gVisor, dmesg answers for a kernel in which the driver does not run.
    if log is None or not (report.facts["pci"] or report.driver["xids"] or "NVRM" in log):
        yield check_of("xid", Judged("skipped", _UNREADABLE if log is None else "the driver logs to another kernel"))
        return
    by_address: dict[str, list[Xid]] = {}
    for xid in report.driver["xids"]:
        if str(xid["code"]) not in ignored:
            by_address.setdefault(xid["address"], []).append(xid)
    for gpu in report.states:
        yield check_of("xid", judged(by_address.pop(gpu["address"], [])), gpu)
    # The rest are of GPUs that no longer answer or, in a job or a container, of other people's.
    if not (report.states and is_confined(access_of(report.facts))):
        for address, xids in by_address.items():
            yield {**check_of("xid", judged(xids)), "address": address}


def xid_errors(report: HostReport) -> Iterator[Observation]:
    return observations_in(xid_checks(report))


RULES = (xid_errors,)
