"""Gathers what a playbook's tasks return into one typed outcome for each host."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, cast

from ..model.errors import error_json
from .public import HOST, public

# Every command imports this module, and a TypedDict takes time to build.
if TYPE_CHECKING:
    from ..model.check import Check
    from ..model.diagnosis import Changed, Diagnosis
    from ..model.plan import Plan
    from ..model.stack import Stack, UserItem
    from .records import Drift, Failure, Freed, HostState, Inspection, JupyterService

INTERRUPTED = 130
# Where hosts fail differently, the command exits with the first of these that any host has.
_EXIT_CODES = (INTERRUPTED, 1, 2, 3, 4)
TASK_ENDED = ("runner_on_ok", "runner_on_failed", "runner_on_unreachable")


def exit_code_of(codes: Iterable[int]) -> int:
    """Return a command's exit code, given that of each host."""
    given = set(codes)
    return next((code for code in _EXIT_CODES if code in given), 0)


def failure_of(error: Exception) -> Failure:
    """Return an exception as the failure that a command reports."""
    return cast("Failure", error_json(error))


@dataclass
class HostOutcome:
    name: str
    plan: Plan = field(default_factory=lambda: cast("Plan", {}))  # empty until a task returns one
    checks: list[Check] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    found: dict[str, Inspection] = field(default_factory=dict)  # by stack
    results: list[Mapping[str, Any]] = field(default_factory=list)  # each task's or item's, as Ansible gave it
    changed: int = 0  # how many tasks changed something
    error: Failure | None = None

    switched: set[str] = field(default_factory=set)  # the stacks that now use another generation
    switched_to: dict[str, dict[str, str]] = field(default_factory=dict)  # by stack, that generation's versions
    applied: set[str] = field(default_factory=set)  # the layers that were installed or removed in full
    changed_items: set[str] = field(default_factory=set)  # the names in a task's loop for which it changed something
    in_line: bool = False  # for a roll-out
    cleaned: bool = False
    freed: list[Freed] = field(default_factory=list)
    state: HostState | None = None
    drift: list[Drift] = field(default_factory=list)
    diagnosis: Diagnosis | None = None
    repaired: Changed | None = None
    jupyter: JupyterService | None = None
    user_files: list[UserItem] = field(default_factory=list)
    proven: dict[str, bool | None] = field(default_factory=dict)  # by stack, where this run has learnt it
    mended: dict[str, Stack] = field(default_factory=dict)  # the stacks that were resolved anew after a check
    kernels: list[str] = field(default_factory=list)  # the Jupyter kernels that tasks dealt with
    has_other_stacks: bool = False  # overlays or shared stacks, where a task looked for them

    @property
    def stacks(self) -> list[Stack]:
        stacks = (self.mended.get(stack["name"], stack) for stack in self.plan.get("stacks", []))
        return [{**own, "proven": self.proven[own["name"]]} if own["name"] in self.proven else own for own in stacks]

    @property
    def exit_code(self) -> int:
        return self.error["exit_code"] if self.error else 0

    @property
    def held_back(self) -> bool:
        """Tell whether a roll-out stopped before this host's turn."""
        return self.in_line and not self.plan and not self.error

    def add_task(self, result: Mapping[str, Any]) -> None:
        """Take in what one task returned. Of several plans, the last one counts."""
        if result.get("changed"):
            self.changed += 1
        self.plan = result.get("plan", self.plan)
        for part in _parts_of(result):
            self._add_part(part)

    def _add_part(self, result: Mapping[str, Any]) -> None:
        """Sort a result into the typed fields. No other code reads the keys that plugins return."""
        self.results.append(result)
        self.checks += result.get("checks", [])
        self.warnings += result.get("notices", [])
        item = result.get(result.get("ansible_loop_var", "item"))
        if result.get("changed") and isinstance(item, str):
            self.changed_items.add(item)
        if "new_generation" in result:
            if result["stack"] not in self.mended or self.found[result["stack"]]["state"] == "intact":
                self.found[result["stack"]] = cast("Inspection", result)
            if result["state"] != "intact":
                self.proven[result["stack"]] = None
        if "mended" in result:
            self.mended[result["mended"]["name"]] = result["mended"]
        if "proven" in result:
            self.proven[result.get("checked") or result["switched"]] = result["proven"]
        self.user_files += result.get("user_files", [])
        if "switched" in result:
            self.switched.add(result["switched"])
            self.switched_to[result["switched"]] = result["versions"]
        if "finished" in result:
            self.applied.add(result["finished"])
        if "add_group" in result:
            self.in_line = True
        if "freed" in result:
            self.cleaned = True
            self.freed += result["freed"]
        if "host_state" in result:
            self.state, self.drift = result["host_state"], result["drift"]
        if "diagnosis" in result:
            self.diagnosis = result["diagnosis"]
        if "repaired" in result:
            self.repaired = result["repaired"]
        if "server" in result:
            self.jupyter = cast("JupyterService", result)
        if "others" in result:
            self.has_other_stacks = bool(result["others"]["overlays"] or result["others"]["shared"])
        if "kernel" in result:
            self.kernels.append(result["kernel"])

    def add_later_run(self, later: HostOutcome) -> None:
        """Add the outcome of another playbook on the same host. Its plan and checks replace the earlier ones."""
        self.changed += later.changed
        self.warnings += later.warnings
        self.user_files += later.user_files
        self.error = later.error
        if later.plan:
            self.plan, self.checks = later.plan, later.checks
            self.found |= later.found
            self.results += later.results
            self.switched |= later.switched
            self.switched_to |= later.switched_to
            self.applied |= later.applied
            self.proven, self.mended = later.proven, later.mended

    def as_json(self, acted: bool) -> dict[str, Any]:
        """Return the host's public JSON. `acted` is true for a command that changes or checks things."""
        document: dict[str, Any] = {**self.plan, "name": self.name, "stacks": self.stacks}
        if acted:
            document |= {"changed": self.changed, "checks": self.checks, "warnings": self.warnings}
        if self.held_back:
            document["held_back"] = True
        if self.cleaned:
            document["freed"] = self.freed
        if self.user_files:
            document["user_files"] = self.user_files
        if self.error:
            document["error"] = self.error
        if self.state:
            document |= {"state": self.state, "drift": self.drift}
        return public(document, HOST)


class Outcome:
    """The outcomes of all hosts, by name."""

    def __init__(self, *hosts: HostOutcome) -> None:
        self.hosts = {host.name: host for host in hosts}

    def host(self, name: str) -> HostOutcome:
        """Return the outcome of that host, which is added if it is new."""
        if name not in self.hosts:
            self.hosts[name] = HostOutcome(name)
            # Hosts answer in any order.
            self.hosts = {name: self.hosts[name] for name in sorted(self.hosts, key=_natural_order)}
        return self.hosts[name]

    @property
    def exit_code(self) -> int:
        return exit_code_of(host.exit_code for host in self.hosts.values())

    def add(self, event: Mapping[str, Any]) -> None:
        """Take in one of ansible-runner's events. A host keeps its first failure."""
        if event["event"] not in TASK_ENDED:
            return
        data = event["event_data"]
        host = self.host(data["host"])
        host.add_task(data["res"])
        if event["event"] != "runner_on_ok" and not host.error:
            host.error = _task_failure(data["task"], data["res"])
            if event["event"] == "runner_on_unreachable":
                host.error["unreachable"] = True


def _parts_of(result: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """Return the result of each item if the task is a loop, and else its one result."""
    return result.get("results") or [result]


def _task_failure(task: str, result: Mapping[str, Any]) -> Failure:
    causes = [part.get("msg", "") for part in _parts_of(result) if part.get("failed") or part.get("unreachable")]
    message = "\n".join(causes) or result.get("msg", "It failed.")
    return cast("Failure", {"exit_code": 1, "message": message, **result.get("error", {}), "step": task})


def _natural_order(name: str) -> str:
    """Return a key that sorts gpu2 before gpu10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
