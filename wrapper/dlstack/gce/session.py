"""The terminal's side of one `dlstack gce` command: its questions, its progress, and the summary that ends it."""

from __future__ import annotations

import contextlib
import shlex
import signal
import sys
from collections.abc import Callable, Iterator

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..hosts import Hosts
from ..output import report
from ..output.downloads import downloading_steps
from ..output.lines import Line
from ..output.terminal import screen
from ..runner.play import play
from .bill import bill_lines
from .confirm import confirm, order_lines


class GceSession:
    """The frontend that the collection's VM commands call back."""

    def __init__(self, name: str, as_json: bool, yes: bool) -> None:
        self.as_json, self.yes = as_json, yes
        self.commands = api.vm_commands(name, self)
        self.is_ready = False  # the VM is set up, so the summary says what to do next

    def play(self, chosen: api.plays.Play, vm: str | None) -> api.Outcome:
        return play(chosen, Hosts((vm,)) if vm else Hosts())

    def confirm(self, question: str) -> None:
        if not self.yes:
            confirm(question)

    def note(self, line: str) -> None:
        screen().show([line], trouble=True)

    def show_order(self, order: api.Order, project: str | None, zone: str, region: str) -> None:
        screen().show(list(order_lines(order, project, zone, region)), trouble=True)

    def steps(self) -> contextlib.AbstractContextManager[Callable[[str], None]]:
        return downloading_steps()

    def say(self, *lines: Line) -> None:
        """Show results. Under --json they go to stderr, which leaves stdout to the document."""
        screen().show(lines, trouble=self.as_json)

    def show_summary(self) -> None:
        commands, host = self.commands, self.commands.host
        screen().show(list(report.warning_lines(host)), trouble=True)
        self.say(*report.user_file_lines(host))
        if commands.previewed_commands is not None:
            if commands.previewed_order:
                self.note("")
            self.say(*map(shlex.join, commands.previewed_commands))
        elif not self.as_json and host.plan and (host.checks or not host.error):
            self.say(*report.run_lines(host), "")
        if host.error:
            screen().show(list(report.error_lines(host.error)), trouble=True)
            if commands.project:
                self.note("")
        if bill := commands.bill():
            self.say(*bill_lines(bill))
        if self.is_ready:
            self.say("", f"Next: dlstack {'jupyter' if host.stacks else 'gce ssh'} {host.name}")
        if self.as_json:
            click.echo(api.json_document(commands.as_json()))


@contextlib.contextmanager
def gce_session(name: str, as_json: bool, yes: bool = False) -> Iterator[GceSession]:
    """Give a session. However the block ends, show the summary, with what still bills, and exit."""
    session = GceSession(name, as_json, yes)
    host = session.commands.host
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield session
    except (api.DlstackError, OSError) as error:
        host.error = api.failure_of(error)
    except (KeyboardInterrupt, click.Abort):
        host.error = {"exit_code": api.INTERRUPTED, "message": ""}
    if host.error and host.exit_code == api.INTERRUPTED:
        host.error["message"] = "Interrupted. The same command goes on from here."
        if session.commands.project:
            host.error["message"] += " What Google had begun goes on too: `dlstack gce list` shows it."
    session.show_summary()
    sys.exit(host.exit_code)
