"""The health check of one host: read, compute a known answer, and with a burn load, all-reduce and read again."""

from __future__ import annotations

import json
import posixpath
import time
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ...module_utils.facts.doctor import collect_for_gpus
from ...module_utils.facts.gpu_state import gpu_states
from ...module_utils.facts.places import LAUNCHER
from ...module_utils.health import on_gpus, ranks, stacks
from ..catalog.software import HARNESS, ROLES
from ..diagnosis.context import Context
from ..diagnosis.health import computing
from ..diagnosis.health.free_gpus import choose_stack, instances_of, why_busy, why_left_alone
from ..diagnosis.health.host import host_health
from ..diagnosis.health.verdicts import concluded
from ..diagnosis.host.hardware import Judged, check_of
from ..diagnosis.host.report import HostReport
from ..model.errors import BadInput, DlstackError
from ..model.gpu_facts import GpuState
from ..model.health import HealthCheck, HostHealth, Meeting, Offer, Ranks, Settings
from ..planning.checks import texts_of

# In seconds. Each leaves room for a first start from a network file system.
KNOWN_ANSWER_LIMIT, TORCH_LIMIT = 60, 300
_RANKS_ON_THE_CPU = 2
_DRIVER_CONTEXT: dict[str, Any] = {"versions": {"driver": ""}, "gpus": [], "no_gpu": None, "require_gpu": False}


class Ask(Protocol):
    def __call__(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Call a function of module_utils on the host."""


class Examination:
    def __init__(self, ask: Ask, settings: Settings, home: str, announce: Callable[[str], None]) -> None:
        self.ask, self.settings, self.home, self.announce = ask, settings, home, announce
        self.checks: list[HealthCheck] = []
        self.samples: dict[str, list[GpuState]] = {}  # by UUID, from under the load
        self.stack = ""
        self.error: DlstackError | None = None  # what kept a computation from being done
        self.ranks: Ranks | None = None  # what it can bring to an all-reduce across hosts

    def health(self, name: str, address: str | None = None) -> HostHealth:
        """`address` is the one that a fix needs in order to reach the host."""
        report = self._read(address)
        try:
            proven = self._compute_known_answer(report)
            if self.settings.burn:
                self._burn(report, proven, self.settings.burn)
        except DlstackError as error:
            self.error = error  # What was read still counts, as with no stack or a full disk.
        if self.stack and report.states:
            report = self._read(address)
        health = host_health(name, report, self.settings, self.checks, self.samples)
        if self.stack:
            health["stack"] = self.stack
        return concluded({**health, "error": self.error.as_json()}) if self.error else health

    def _read(self, address: str | None) -> HostReport:
        details = self.ask(collect_for_gpus, self.home)
        states = details["states"]["gpus"]
        states[:] = [
            computing.under_load(gpu, self.samples[gpu["uuid"]]) if gpu["uuid"] in self.samples else gpu
            for gpu in states
        ]
        facts = details["facts"]
        return HostReport(details, Context(facts, has_apt=facts["system"]["apt"], address=address))

    def _compute_known_answer(self, report: HostReport) -> list[GpuState]:
        """Return the GPUs that gave it."""
        reasons = {gpu["uuid"]: why_left_alone(gpu, report) for gpu in report.states}
        devices = {gpu["uuid"]: instances_of(gpu, report) or [gpu["uuid"]] for gpu in report.states}
        free = [device for uuid, reason in reasons.items() if not reason for device in devices[uuid]]
        files = texts_of(ROLES / name for name in (*HARNESS, "nvidia_driver/files/check_driver.py"))
        files["context.json"] = json.dumps(_DRIVER_CONTEXT)
        limit = self.settings.timeout or KNOWN_ANSWER_LIMIT
        runs = dict(zip(free, self.ask(on_gpus.known_answer, files, free, limit) if free else (), strict=True))
        proven = []
        for gpu in report.states:
            if reason := reasons[gpu["uuid"]]:
                judged = Judged("skipped", f"left alone, as {reason}")
            else:
                judged = computing.known_answer([runs[device] for device in devices[gpu["uuid"]]], report)
            if judged.status == "skipped" and self.settings.require_gpu:
                judged = Judged("failed", f"{judged.detail}, and the check must run on a GPU")
            self.checks.append(check_of("known-answer", judged, gpu))
            if judged.status == "passed":
                proven.append(gpu)
        return proven

    def _burn(self, report: HostReport, proven: Sequence[GpuState], seconds: int) -> None:
        gpus = [gpu for gpu in proven if not instances_of(gpu, report)]
        for gpu in report.states:
            if gpu not in gpus:
                why = "it is in MIG mode" if gpu in proven else why_left_alone(gpu, report)
                judged = Judged("skipped", f"left alone, as {why or 'it did not compute the known answer'}")
                self.checks.append(check_of("load", judged, gpu))
        python = self._python(report.has_gpu)
        if not report.has_gpu:
            self._load(report, [None], python, seconds)
            self._all_reduce({"python": python, "gpus": [], "count": _RANKS_ON_THE_CPU})
            return
        uuids = still_free(self.ask, self._load(report, gpus, python, seconds)) if gpus else []
        self._all_reduce({"python": python, "gpus": uuids, "count": len(uuids)})

    def _python(self, for_gpus: bool) -> list[str]:
        if not self.settings.python:
            self.stack = choose_stack(self.ask(stacks.usable_stacks, self.home), self.settings.stack, for_gpus)
            # The launcher holds the stack's generation for as long as the program runs.
            return [posixpath.join(self.stack, LAUNCHER), "python"]
        self.stack = self.ask(stacks.python_in, self.settings.python)
        if not self.stack:
            raise BadInput(f"There is no Python at {self.settings.python}.")
        return [self.stack]

    def _load(self, report: HostReport, gpus: Sequence[GpuState | None], python: list[str], seconds: int) -> list[str]:
        """Return the UUIDs of the GPUs that bore it. None stands for the CPU."""
        limit, uuids = seconds + torch_limit(self.settings), [gpu["uuid"] for gpu in gpus if gpu]
        self.announce(f"Load the {'GPUs' if uuids else 'CPU'} for {seconds} s")
        files, variables = texts_of([ROLES / "health/files/load.py"]), dict(self.settings.environment)
        loads = self.ask(on_gpus.load, files, python, uuids, seconds, limit, variables)
        sound = []
        for gpu, load in zip(gpus, loads, strict=True):
            # A torch may lack code for one old card, and serve the others.
            if unfit := computing.why_unfit(load["ran"], report):
                self.error = BadInput(unfit)
                continue
            self.checks.append(check := computing.load_check(load["ran"], gpu, seconds, report))
            if gpu and load["samples"]:
                self.samples[gpu["uuid"]] = load["samples"]
            if gpu and check["status"] == "passed":
                sound.append(gpu["uuid"])
        return sound

    def _all_reduce(self, own: Ranks) -> None:
        if self.error and not own["gpus"]:
            return
        if own["count"] < 2:
            check = check_of("all-reduce", Judged("skipped", "it takes two GPUs that are free and bore the load"))
        else:
            self.announce("All-reduce within the host")
            check = all_reduce(self.ask, self.settings, own, None)
        self.checks.append(check)
        # A host that fails alone would fail all the others with it.
        if own["count"] and check["status"] != "failed":
            self.ranks = own if own["gpus"] else {**own, "count": 1}


def torch_limit(settings: Settings) -> int:
    return settings.timeout or TORCH_LIMIT


def still_free(ask: Ask, uuids: Sequence[str]) -> list[str]:
    """Return those of the GPUs that no job has taken meanwhile."""
    # The utilization may still be that of our own load.
    states = [gpu | {"utilization": 0} for gpu in ask(gpu_states, "/")["gpus"]]
    return [gpu["uuid"] for gpu in states if gpu["uuid"] in uuids and not why_busy(gpu)]


def offer(ask: Ask, settings: Settings, own: Ranks) -> Offer | None:
    """Return what the host brings to the all-reduce across hosts, or None if jobs have taken all its GPUs."""
    gpus = still_free(ask, own["gpus"]) if own["gpus"] else []
    if own["gpus"] and not gpus:
        return None
    address, port = ask(ranks.place_to_meet)
    return {
        "ranks": {**own, "gpus": gpus, "count": len(gpus) or own["count"]},
        "address": settings.address or address,
        "port": settings.port or port,
        "made": time.time(),
    }


def all_reduce(ask: Ask, settings: Settings, own: Ranks, meeting: Meeting | None) -> HealthCheck:
    files = texts_of([ROLES / "health/files/all_reduce.py"])
    ran = ask(ranks.all_reduce, files, own, meeting, torch_limit(settings), dict(settings.environment))
    name, hosts = ("fleet-all-reduce", meeting["hosts"]) if meeting else ("all-reduce", 1)
    check = computing.all_reduce_check(name, ran, own["count"], bool(own["gpus"]), hosts)
    if meeting and check["status"] == "failed":
        check["detail"] += f". The hosts met at {meeting['address']}, port {meeting['port']}"
    return check
