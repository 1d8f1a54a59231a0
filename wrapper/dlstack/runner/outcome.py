"""Gathers a playbook's events into one result a host."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

_FINISHED = ("runner_on_ok", "runner_on_failed", "runner_on_unreachable")
_INTERNAL = ("recipe", "lock", "choice", "target", "warnings", "python", "role")
_PUBLIC_IN_LAYERS = ("name", "version", "source", "action")


@dataclass
class HostOutcome:
    name: str
    plan: dict[str, Any] = field(default_factory=dict)
    checks: list[dict[str, Any]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    found: dict[str, Mapping[str, Any]] = field(default_factory=dict)  # by stack, its state before the run
    results: list[Mapping[str, Any]] = field(default_factory=list)
    changed: int = 0
    error: dict[str, Any] | None = None

    @property
    def switched(self) -> set[str]:
        return {result["switched"] for result in self.results if "switched" in result}

    @property
    def applied(self) -> set[str]:
        return {result["finished"] for result in self.results if "finished" in result}

    @property
    def freed(self) -> list[Mapping[str, Any]]:
        return [row for result in self.results for row in result.get("freed", ())]

    @property
    def held_back(self) -> bool:
        """It was put in line for a roll-out that stopped before its turn."""
        return not self.plan and not self.error and any("add_group" in result for result in self.results)

    def as_json(self, acted: bool) -> dict[str, Any]:
        document = {"name": self.name, **self.plan, "stacks": [_public(stack) for stack in self.plan.get("stacks", [])]}
        for key in ("archive", "problems", "verify", "fill_cache", "kernels", "shares_reboot", "can_apply"):
            document.pop(key, None)
        if "layers" in document:
            document["layers"] = [{key: layer[key] for key in _PUBLIC_IN_LAYERS} for layer in self.plan["layers"]]
        if acted:
            document |= {"changed": self.changed, "checks": self.checks, "warnings": self.warnings}
        if self.held_back:
            document["held_back"] = True
        if any("freed" in result for result in self.results):
            document["freed"] = self.freed
        return document | ({"error": self.error} if self.error else {})


class Outcome:
    def __init__(self) -> None:
        self.hosts: dict[str, HostOutcome] = {}

    def host(self, name: str) -> HostOutcome:
        if name not in self.hosts:
            self.hosts[name] = HostOutcome(name)
            # They answer in any order. gpu2 goes before gpu10.
            self.hosts = dict(sorted(self.hosts.items(), key=lambda item: re.sub(r"\d+", _padded, item[0])))
        return self.hosts[name]

    @property
    def exit_code(self) -> int:
        codes = {host.error["exit_code"] for host in self.hosts.values() if host.error}
        return next((code for code in (130, 1, 2, 3, 4) if code in codes), 0)

    def add(self, event: Mapping[str, Any]) -> None:
        if event["event"] not in _FINISHED:
            return
        data = event["event_data"]
        host, result = self.host(data["host"]), data["res"]
        host.changed += bool(result.get("changed"))
        host.plan = result.get("plan", host.plan)
        parts = result.get("results") or [result]
        host.results += parts
        for part in parts:
            host.checks += part.get("checks", [])
            host.warnings += part.get("notices", [])
            if part.get("driver_version") and host.plan:
                _correct_driver(host.plan, part["driver_version"])
            if "new_generation" in part:
                host.found[part["stack"]] = part
        if event["event"] != "runner_on_ok" and not host.error:
            causes = [part.get("msg", "") for part in parts if part.get("failed") or part.get("unreachable")]
            error = {"exit_code": 1, "message": "\n".join(causes) or result.get("msg", "It failed.")}
            host.error = {**error, **result.get("error", {}), "step": data["task"]}
            if event["event"] == "runner_on_unreachable":
                host.error["unreachable"] = True


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(12)


def _correct_driver(plan: dict[str, Any], version: str) -> None:
    """The plan names a branch's newest release, and a source may have another."""
    for row in (plan["driver"], *(layer for layer in plan["layers"] if layer["name"] == "driver")):
        row["version"] = version


def _public(stack: Mapping[str, Any]) -> dict[str, Any]:
    public = {key: value for key, value in stack.items() if key not in _INTERNAL}
    if "fallbacks" in stack:
        public["fallbacks"] = [{key: other[key] for key in ("source", "versions")} for other in stack["fallbacks"]]
    return public
