"""Turns a playbook's events into the steps that are worth showing."""

from __future__ import annotations

import re
import threading
from collections.abc import Mapping
from typing import Any

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..output.terminal import Show

_PLUMBING = re.compile(r".*(validate_argument_spec|include_tasks|include_role|fail|debug|group_by|set_fact)")
_TRAFFIC = re.compile(r"traffic: \[(.*?)\] (.*)")
_LONG_STEP = re.compile(r"step: \[(.*?)\] (.*)")
# Ansible announces a task before it knows whether to skip it. After this many seconds it has surely not done so.
_SURELY_RUNNING = 0.7


class Steps:
    """Shows each step once, however many hosts take it."""

    def __init__(self, show: Show, several_hosts: bool) -> None:
        self._show, self._several_hosts = show, several_hosts
        self._shown = ""
        self._waiting: dict[str, threading.Timer] = {}
        self._lock = threading.Lock()

    def add(self, event: Mapping[str, Any]) -> None:
        kind, data = event["event"], event.get("event_data", {})
        if kind == "verbose" and (traffic := _TRAFFIC.match(event.get("stdout", "").strip())):
            host, amount = traffic.groups()
            self._show(self._shown, f"{host}: {amount}" if self._several_hosts else amount)
        elif kind == "verbose" and (step := _LONG_STEP.match(event.get("stdout", "").strip())):
            # It stands for the task that is starting.
            if timer := self._waiting.pop(step[1], None):
                timer.cancel()
            self._announce(step[2])
        elif kind == "runner_on_start" and not _PLUMBING.fullmatch(data["task_action"]):
            self._waiting[data["host"]] = timer = threading.Timer(_SURELY_RUNNING, self._announce, [data["task"]])
            timer.start()
        elif kind in (*api.TASK_ENDED, "runner_on_skipped") and data["host"] in self._waiting:
            self._waiting.pop(data["host"]).cancel()
            if kind in api.TASK_ENDED:
                self._announce(data["task"])

    def close(self) -> None:
        for timer in self._waiting.values():
            timer.cancel()

    def _announce(self, step: str) -> None:
        with self._lock:
            if step != self._shown:
                self._shown = step
                self._show(step)
