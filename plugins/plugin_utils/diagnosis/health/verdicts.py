"""Sums checks up: for each GPU, for a host, and as an exit code."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from ...model.health import GpuHealth, HealthCheck, HostHealth, Verdict
from ..context import Context
from ..host.diagnose import findings_of
from ..host.hardware import Judged, check_of, counted, observations_in


def unless_ignored(checks: Iterable[HealthCheck], ignored: Collection[str]) -> list[HealthCheck]:
    """Return the checks, with those that the user has accepted as skipped."""
    kept = []
    for check in checks:
        if check["name"] in ignored and check["status"] in ("failed", "warning"):
            skipped = check_of(check["name"], Judged("skipped", f"ignored: {check['detail']}"))
            check = {**check, **skipped, "device": check["device"]}
            check.pop("cause", None)
        kept.append(check)
    return kept


def with_checks(host: HostHealth, checks: Sequence[HealthCheck], ignored: Collection[str]) -> HostHealth:
    """Return the report with more checks, which only the other hosts made possible."""
    checks = unless_ignored(checks, ignored)
    findings = [finding.as_json() for finding in findings_of(list(observations_in(checks)), Context())]
    return concluded({**host, "checks": [*host["checks"], *checks], "findings": [*host["findings"], *findings]})


def unexamined(name: str, error: Mapping[str, Any]) -> HostHealth:
    host: HostHealth = {"name": name, "verdict": "unknown", "summary": "", "gpus": [], "checks": [], "findings": []}
    return concluded({**host, "error": dict(error)})


def concluded(host: HostHealth) -> HostHealth:
    """Return the report with the verdicts that follow from its checks."""
    gpus: list[GpuHealth] = [{**gpu, "verdict": _of_gpu(gpu, host["checks"])} for gpu in host["gpus"]]
    host = {**host, "gpus": gpus}
    host["verdict"] = _of_host(host)
    host["summary"] = _summary(host)
    return host


def exit_code(host: HostHealth) -> int:
    return 1 if host["verdict"] == "faulty" else int(host["error"]["exit_code"]) if "error" in host else 0


def _of_gpu(gpu: GpuHealth, checks: Sequence[HealthCheck]) -> Verdict:
    own = [check for check in checks if check.get("address") == gpu["address"]]
    statuses = {check["status"] for check in own}
    if "failed" in statuses or not gpu["state"]:
        return "faulty"
    if "warning" in statuses:
        return "warning"
    has_computed = any((check["name"], check["status"]) == ("known-answer", "passed") for check in own)
    return "sound" if has_computed else "unproven"


def _of_host(host: HostHealth) -> Verdict:
    statuses = {check["status"] for check in host["checks"]}
    if "failed" in statuses:
        return "faulty"
    if "error" in host:
        return "unknown"
    if "warning" in statuses:
        return "warning"
    if not host["gpus"]:
        return "no-gpu"
    return "sound" if any(gpu["verdict"] == "sound" for gpu in host["gpus"]) else "unproven"


def _summary(host: HostHealth) -> str:
    if not host["checks"]:
        return "It did not answer." if host["error"].get("unreachable") else "It could not be examined."

    def names(status: str) -> str:
        return ", ".join(dict.fromkeys(check["name"] for check in host["checks"] if check["status"] == status))

    words = {"sound": "sound", "warning": "with a warning", "faulty": "faulty", "unproven": "not computed on"}
    kinds = Counter(
        "busy and left alone" if gpu["busy"] and gpu["verdict"] == "unproven" else words[gpu["verdict"]]
        for gpu in host["gpus"]
    )
    shares = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    sentences = [f"{counted(len(host['gpus']), 'GPU')}: {shares}." if kinds else "No NVIDIA GPU was found."]
    if devices := {check["device"] for check in host["checks"] if "measured" in check}:
        sentences.append("The burn ran on the CPU." if "cpu" in devices else "The burn ran on the GPUs.")
    if names("failed"):
        sentences.append(f"Failed: {names('failed')}.")
    if names("warning"):
        sentences.append(f"Warnings: {names('warning')}.")
    if any((check["name"], check["status"]) == ("xid", "skipped") for check in host["checks"]):
        sentences.append("Xid errors were not checked.")
    if "error" in host:
        sentences.append("Not every check could be done.")
    return " ".join(sentences)
