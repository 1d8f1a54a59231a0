"""Gives a planned stack its lock, and the versions that only that tells."""

from __future__ import annotations

from collections.abc import Mapping

from ..model.stack import CondaPackage, Packages, Stack, Wheel, with_later_moves


def settled(option: Stack, lock: Packages) -> Stack:
    versions = exact_versions(option["versions"], lock)
    found: Stack = {**option, "fallbacks": [], "lock": lock, "versions": versions, "warnings": []}
    found.pop("other_pythons", None)
    if "project" in found:
        found["project"] = with_later_moves(found["project"], lock)
    return found


def exact_versions(planned: Mapping[str, str], lock: Packages) -> dict[str, str]:
    """Return the plan's versions, with what only resolution settles."""
    rows: list[CondaPackage | Wheel] = [*lock["conda"], *lock["wheels"]]
    found = {row["name"].partition("-cu1")[0]: row["version"] for row in rows}
    exact = {"numpy": found.get("numpy"), "cudnn": found.get("nvidia-cudnn") or found.get("cudnn")}
    return {**planned, **{name: version for name, version in exact.items() if version}}
