"""Asks a host for its GPU jobs, and waits for them to end."""

from __future__ import annotations

import time

from ...module_utils.facts.processes import gpu_users
from ..catalog.gpu_users import STOP_SERVICES, known_gpu_users
from ..model.errors import listed, printable
from ..model.facts import KnownGpuUsers
from .action import Action
from .host import Host

_SECONDS_BETWEEN_LOOKS = 10


def known_users(action: Action) -> KnownGpuUsers:
    return known_gpu_users(action.variable(STOP_SERVICES))


def running_jobs(action: Action) -> list[str]:
    """Only a task that is root sees other users' jobs."""
    jobs: list[str] = Host(action).ask(gpu_users, known_users(action))["jobs"]
    return jobs


def wait_for_jobs(action: Action) -> list[str]:
    """Return the jobs that were waited for. The controller does the waiting, so no connection has to last for days."""
    waited_for: list[str] = []
    while jobs := running_jobs(action):
        if new := [job for job in jobs if job not in waited_for]:
            action.announce(action.task_vars, printable(f"Wait for {listed(jobs)} to end"))
            waited_for += new
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    return waited_for
