"""Runs the playbooks of one `dlstack gce` command, and adds their outcomes up."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, Protocol

from ..gce.order import Order
from ..model.errors import DlstackError
from ..results.outcome import HostOutcome, Outcome
from ..results.records import Failure
from .plays import Play


class Frontend(Protocol):
    """What the workflows of a VM need from the program that calls them."""

    def play(self, chosen: Play, vm: str | None) -> Outcome:
        """Run a playbook on the named VM, or else on this machine."""

    def confirm(self, question: str) -> None:
        """Return if the user agrees, and raise if not."""

    def note(self, line: str) -> None:
        """Show a remark at once."""

    def show_order(self, order: Order, project: str | None, zone: str, region: str) -> None:
        """Show what is about to be created. `zone` is the region if the user named no zone."""

    def steps(self) -> AbstractContextManager[Callable[[str], None]]:
        """Show progress for a while. The context gives the function that starts a step."""


class PlayFailed(DlstackError):
    """A playbook has failed, and its failure is the command's."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure["message"])
        self.failure, self.exit_code = failure, failure["exit_code"]

    def as_json(self) -> dict[str, Any]:
        return dict(self.failure)


class VmRun:
    def __init__(self, name: str, frontend: Frontend) -> None:
        self.name, self.frontend = name, frontend
        self.host = HostOutcome(name)

    def attempt(self, play: Play, on_vm: bool = True) -> HostOutcome:
        """Run a playbook and return its outcome, which is not yet part of the command's."""
        hosts = list(self.frontend.play(play, self.name if on_vm else None).hosts.values())
        failed = [host for host in hosts if host.error]
        return (failed or hosts or [HostOutcome(self.name)])[0]

    def record(self, outcome: HostOutcome) -> None:
        """Add an outcome to the command's, and raise PlayFailed if it is a failure."""
        self.host.add_later_run(outcome)
        if outcome.error:
            raise PlayFailed(outcome.error)

    def play(self, play: Play, on_vm: bool = True) -> HostOutcome:
        """Run a playbook, record its outcome and return it."""
        outcome = self.attempt(play, on_vm)
        self.record(outcome)
        return outcome
