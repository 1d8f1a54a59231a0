from __future__ import annotations

import contextlib
import json
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from ansible_collections.dlstack.gpu.plugins.module_utils.jupyter.lab import Lab
from ansible_collections.dlstack.gpu.plugins.plugin_utils.gce.registry import VmRegistry
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts.ssh import ssh_arguments
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput, DlstackError, error_json

from ..hosts import Hosts
from ..jupyter import browser
from ..jupyter.tunnel import Address, Tunnel, free_port
from ..options import Names, completer, host_options, local_home
from ..output import report
from ..output.exit import conclude
from ..output.terminal import screen
from ..runner.outcome import HostOutcome, Outcome
from ..runner.play import play

_IF_STOPPED = "If the VM has stopped or was preempted: dlstack gce start {}"


@click.command("jupyter")
@click.argument("host", required=False, shell_complete=completer(lambda: [vm.name for vm in VmRegistry().all()]))
@click.option("--stop", is_flag=True, help="End the server, its kernels and its tunnels.")
@click.option("--port", type=click.IntRange(1, 65535), help="The tunnel's local port. By default, a free one.")
@click.option("--folder", help="The folder that JupyterLab shows. By default, your home on the host.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--upgrade", is_flag=True, help="Install the newest JupyterLab, for the server's next start.")
@host_options
def command(host: str | None, hosts: Names, inventories: Names, **flags: Any) -> None:
    """Open JupyterLab, with a kernel for each stack: here, or on HOST through an SSH tunnel.

    HOST is USER@ADDRESS[:PORT], a VM's name or, with -i, a host of that inventory.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _Visit([*filter(None, [host]), *hosts], inventories, **flags).run()
    except KeyboardInterrupt:
        sys.exit(130)
    except (DlstackError, OSError) as error:
        failed = Outcome()
        failed.host("localhost").error = error_json(error)
        conclude(lambda: failed, lambda _: (), flags["as_json"])


class _Visit:
    def __init__(self, named: Sequence[str], inventories: Names, **flags: Any) -> None:
        if named[1:]:
            raise BadInput("A tunnel leads to one host. Run the command once for each.")
        self.name, self.flags, self.opened = next(iter(named), ""), flags, False
        self.hosts = Hosts(() if inventories else tuple(named), inventories)
        if flags["port"] and self.hosts.is_local:
            raise BadInput("--port is a tunnel's. For a server on this machine, set c.ServerApp.port for Jupyter.")
        folder = flags["folder"] or ""
        if folder and self.hosts.is_local:
            folder = os.path.abspath(os.path.expanduser(folder))
        self.variables = {
            "dlstack_one_host": self.name if inventories and named else "all",
            "dlstack_upgrade": flags["upgrade"],
            "jupyter_server_state": "stopped" if flags["stop"] else "started",
            "jupyter_server_folder": folder,
        }

    def run(self) -> None:
        if self.flags["port"] and not self.flags["stop"]:
            free_port(self.flags["port"])
        if self.flags["stop"] and self.hosts.is_local and (running := Lab(Path(local_home())).address()):
            browser.forwarding_page(running["port"]).unlink(missing_ok=True)
        outcome = self._play(self.variables)
        if outcome.exit_code or self.flags["stop"]:
            self._explain_silence(outcome)
            conclude(lambda: outcome, _stop_lines, self.flags["as_json"])
        (self.host,) = outcome.hosts.values()
        screen().show(list(report.warning_lines(self.host)), trouble=True)
        result = _service_result(self.host)
        self.server = result["server"]
        if not any("kernel" in other for other in self.host.results):
            _say("There are no stacks yet, so JupyterLab has none of their kernels. Make one with `dlstack run`.")
        if result["connection"] == "local":
            address = Lab(Path(self.server["path"]).parent).address()
            if not address:
                raise DlstackError(f"JupyterLab does not stay up. See {self.server['path']}/server.log.")
            self._announce(address["port"], address)
            _say("It runs until you end it with: dlstack jupyter --stop")
        elif result["connection"] == "ssh":
            self._tunnel(result["ssh"])
        else:
            raise BadInput(f"A tunnel needs SSH, and this host's connection is {result['connection']}.")

    def _play(self, variables: Mapping[str, Any]) -> Outcome:
        with screen().progress() as show:
            return play("jupyter", variables, self.hosts, show)

    def _tunnel(self, arguments: list[str]) -> None:
        def ssh() -> list[str]:
            if not is_vm:
                return arguments
            if not (vm := VmRegistry().get(self.name)) or not vm.connection():
                raise DlstackError(f"The VM is not up. `dlstack gce start {self.name}` starts it.")
            return ssh_arguments(vm.connection())

        def announce(port: int, address: Address) -> None:
            self._announce(port, address)
            pages.callback(browser.forwarding_page(port).unlink, missing_ok=True)
            _say("The tunnel is open. Ctrl-C closes it, and leaves the server and its kernels running.")

        is_vm = bool(self.hosts.addresses and VmRegistry().get(self.name))
        advice = _IF_STOPPED.format(self.name) * is_vm
        with contextlib.ExitStack() as pages:
            try:
                Tunnel(self.server["path"], ssh, self._restart, announce, _say, self.flags["port"], advice).keep_open()
            except KeyboardInterrupt:
                _say("\nThe tunnel is closed. JupyterLab runs until the same command with --stop ends it.")
            else:
                _say("JupyterLab was stopped.")
        if is_vm:
            _say(f"A VM bills for as long as it runs. To stop it: dlstack gce stop {self.name}")

    def _restart(self) -> None:
        outcome = self._play({**self.variables, "dlstack_upgrade": False})
        for host in outcome.hosts.values():
            if host.error:
                raise KeyboardInterrupt if outcome.exit_code == 130 else DlstackError(host.error["message"])

    def _announce(self, port: int, address: Address) -> None:
        url = f"http://127.0.0.1:{port}/lab?token={address['token']}"
        if self.flags["as_json"]:
            entry = {**self.host.as_json(acted=True), "jupyter": {**self.server, "url": url}}
            if self.opened:
                _say(f"The address has changed: {url}")
            else:
                click.echo(json.dumps({"format": 1, "hosts": [entry]}, indent=2))
        else:
            click.echo(f"JupyterLab, in {address['folder']}: {url}")
        if not self.opened and not self.flags["no_browser"] and browser.has_browser():
            browser.open_privately(url, browser.forwarding_page(port))
        self.opened = True

    def _explain_silence(self, outcome: Outcome) -> None:
        for host in outcome.hosts.values():
            if host.error and any(result.get("unreachable") for result in host.results) and VmRegistry().get(host.name):
                host.error["message"] += f"\n{_IF_STOPPED.format(host.name)}"


def _service_result(host: HostOutcome) -> Mapping[str, Any]:
    return [result for result in host.results if "server" in result][-1]


def _stop_lines(host: HostOutcome) -> list[str]:
    return ["JupyterLab is stopped." if host.changed else "JupyterLab was not running."]


def _say(line: str) -> None:
    screen().show([line], trouble=True)
