"""What takes several hosts: who joins the all-reduce across them, and which of like GPUs are slow."""

from __future__ import annotations

import ipaddress
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from statistics import median

from ...model.health import HealthCheck, HostHealth, Meeting, Offer
from ..host.hardware import Judged, check_of

# As shares of the others' median. Sound GPUs of one model differ by some per cent.
SLOW, VERY_SLOW = 0.85, 0.7


def meeting_for(name: str, offers: Mapping[str, Offer]) -> Meeting | str:
    """Return where a host meets the others, or why it does not. NCCL and gloo do not mix, so GPUs come first."""
    members = [host for host, offer in offers.items() if offer["ranks"]["gpus"]] or list(offers)
    if name not in members:
        return "the other hosts have GPUs, and this one has none"
    if len(members) < 2:
        return "no other host could take part"
    # A host that was reached through a tunnel has seen only its loopback.
    members.sort(key=lambda host: _is_loopback(offers[host]["address"]))
    first = offers[members[0]]
    return {"address": first["address"], "port": first["port"], "hosts": len(members), "place": members.index(name)}


def _is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def speed_checks(hosts: Sequence[HostHealth]) -> dict[str, list[HealthCheck]]:
    """Return by host how each GPU's load, and each host's own all-reduce, compares with the like ones'."""
    groups: dict[Hashable, list[tuple[str, HealthCheck, float]]] = defaultdict(list)
    for host in hosts:
        for kind, check, figure in _figures(host):
            groups[kind].append((host["name"], check, figure))
    found = defaultdict(list)
    for group in (group for group in groups.values() if len(group) > 1):
        for name, check, figure in group:
            usual = median(theirs for _, other, theirs in group if other is not check)
            speed = check_of("speed", _compared(check, figure, usual))
            if "gpu" in check:
                speed["gpu"], speed["address"] = check["gpu"], check["address"]
            found[name].append(speed)
    return found


def _figures(host: HostHealth) -> Iterator[tuple[Hashable, HealthCheck, float]]:
    """Yield what was measured on GPUs, each with what makes two figures comparable."""
    models = {gpu["address"]: gpu["name"] for gpu in host["gpus"]}
    for check in host["checks"]:
        measured = check.get("measured") if check["device"] == "gpu" else None
        if measured and check["name"] == "load":
            yield (models.get(check["address"]), measured["dtype"]), check, measured["tflops"]
        elif measured and check["name"] == "all-reduce" and measured["ranks"] == len(models):
            yield tuple(sorted(models.values())), check, measured["busbw_gbps"]


def _compared(check: HealthCheck, figure: float, usual: float) -> Judged:
    if check["name"] == "all-reduce":
        # Like GPUs may be wired differently, so this is never a fault.
        if figure < usual * VERY_SLOW:
            return Judged(
                "warning", f"its all-reduce is slow: {figure:g} GB/s, and like hosts' {usual:.4g}", "gpu-slow"
            )
        return Judged("passed", "its all-reduce keeps up with like hosts'")
    if figure >= usual * SLOW:
        return Judged("passed", "it keeps up with like GPUs")
    detail = f"it is slow: {figure:g} TFLOP/s, {figure / usual:.0%} of like GPUs' {usual:.4g}"
    return Judged("failed" if figure < usual * VERY_SLOW else "warning", detail, "gpu-slow")
