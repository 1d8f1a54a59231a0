"""Turns a playbook's events into the steps that are worth showing."""

from __future__ import annotations

import re
import threading
from collections.abc import Mapping
from typing import Any

from ..output.terminal import Show

_PLUMBING = re.compile(r".*(validate_argument_spec|include_tasks|include_role|fail|debug|group_by|set_fact)")
_TRAFFIC = re.compile(r"traffic: \[(.*)\] (.*)")
_RAN = ("runner_on_ok", "runner_on_failed", "runner_on_unreachable")
# Ansible announces a task before it knows whether to skip it.
_SURELY_RUNNING = 0.7


class Steps:
    """A step is shown once, however many hosts take it."""

    def __init__(self, show: Show, several_hosts: bool) -> None:
        self._show, self._several_hosts = show, several_hosts
        self._shown = ""
        self._waiting: dict[str, threading.Timer] = {}
        self._lock = threading.Lock()

    def add(self, event: Mapping[str, Any]) -> None:
        kind, data = event["event"], event.get("event_data", {})
        if traffic := kind == "verbose" and _TRAFFIC.match(event.get("stdout", "").strip()):
            self._show(self._shown, f"{traffic[1]}: {traffic[2]}" if self._several_hosts else traffic[2])
        elif kind == "runner_on_start" and not _PLUMBING.fullmatch(data["task_action"]):
            self._waiting[data["host"]] = timer = threading.Timer(_SURELY_RUNNING, self._announce, [data["task"]])
            timer.start()
        elif kind in (*_RAN, "runner_on_skipped") and data["host"] in self._waiting:
            self._waiting.pop(data["host"]).cancel()
            if kind in _RAN and self._shown != data["task"]:
                self._announce(data["task"])

    def close(self) -> None:
        for timer in self._waiting.values():
            timer.cancel()

    def _announce(self, step: str) -> None:
        with self._lock:
            if step != self._shown:
                self._shown = step
                self._show(step)
