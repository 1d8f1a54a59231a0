"""One `dlstack gce` command: the playbooks that it runs, and the summary with which it ends whatever happens."""

from __future__ import annotations

import contextlib
import json
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import DlstackError, error_json

from ..hosts import Hosts
from ..output import report
from ..output.terminal import screen
from ..runner.outcome import HostOutcome, Outcome
from ..runner.play import play
from .billing import Bill, read_bill


class Halt(Exception):
    """A step has failed, and its error is on record."""


class GceSession:
    def __init__(self, name: str, as_json: bool) -> None:
        self.host, self.as_json = HostOutcome(name), as_json
        self.project: str | None = None  # once it is set, the summary says what bills
        self.bill: Bill | None = None
        self.extra: dict[str, Any] = {}
        self.last_lines: list[str] = []

    def say(self, *lines: report.Line) -> None:
        screen().show(lines, trouble=self.as_json)

    def play(self, name: str, variables: Mapping[str, Any], hosts: Hosts) -> HostOutcome:
        with screen().progress() as show:
            return self.take(play(name, variables, hosts, show))

    def take(self, outcome: Outcome, excused: Callable[[HostOutcome], bool] = lambda _: False) -> HostOutcome:
        """Adds a playbook's outcome to the VM's, and halts if it failed."""
        hosts = sorted(outcome.hosts.values(), key=lambda host: not host.error)
        host = hosts[0] if hosts else HostOutcome(self.host.name)
        if host.error and excused(host):
            return host
        self.host.changed += host.changed
        self.host.warnings += host.warnings
        self.host.error = host.error
        if host.plan:
            self.host.plan, self.host.checks = host.plan, host.checks
            self.host.found, self.host.results = {**self.host.found, **host.found}, self.host.results + host.results
        if host.error:
            raise Halt
        return host

    def finish(self) -> int:
        host = self.host
        screen().show(list(report.warning_lines(host)), trouble=True)
        if not self.as_json and host.plan and (host.checks or not host.error) and "order" not in self.extra:
            self.say(*report.run_lines(host), "")
        if host.error:
            screen().show([*report.error_lines(host.error), *[""] * bool(self.project)], trouble=True)
        if self.project and not self.bill:
            self.bill = read_bill([self.project])
        if self.bill:
            self.say(*self.bill.lines())
        if not host.error:
            self.say(*self.last_lines)
        if self.as_json:
            hosts = [host.as_json(acted=True)] if host.name or host.error else []
            document = {"format": 1, "hosts": hosts, **(asdict(self.bill) if self.bill else {}), **self.extra}
            click.echo(json.dumps(document, indent=2))
        return int(host.error["exit_code"]) if host.error else 0


@contextlib.contextmanager
def gce_session(name: str, as_json: bool) -> Iterator[GceSession]:
    session = GceSession(name, as_json)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield session
    except Halt:
        pass
    except (DlstackError, OSError) as error:
        session.host.error = error_json(error)
    except (KeyboardInterrupt, click.Abort):
        session.host.error = {"exit_code": 130}
    if session.host.error and session.host.error["exit_code"] == 130:
        session.host.error["message"] = "Interrupted. The same command goes on from here."
        if session.project:
            session.host.error["message"] += " What Google had begun goes on too: `dlstack gce list` shows it."
    sys.exit(session.finish())
