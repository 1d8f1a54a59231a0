"""One `dlstack jupyter` command: starts or stops the server, and shows the way to it."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..hosts import Hosts
from ..output import report
from ..output.terminal import screen
from ..runner.play import play
from . import browser
from .tunnel import Address, Tunnel, free_port

_IF_STOPPED = "If the VM has stopped or was preempted: dlstack gce start {}"


@dataclass(frozen=True)
class Settings:
    port: int | None
    folder: str
    upgrade: bool
    open_browser: bool
    as_json: bool


class JupyterSession:
    def __init__(self, name: str, hosts: Hosts, settings: Settings) -> None:
        """`name` is the host as it was typed, or empty if none was."""
        if settings.port and hosts.is_local:
            raise api.BadInput("--port is a tunnel's. For a server on this machine, set c.ServerApp.port for Jupyter.")
        self.name, self.hosts, self.settings = name, hosts, settings
        self._announced = False

    def start(self) -> api.Outcome:
        """Install and start the server, unless it runs."""
        if self.settings.port:
            free_port(self.settings.port)  # It raises if the port is taken, before anything is installed.
        return self._play(stop=False, upgrade=self.settings.upgrade)

    def stop(self) -> api.Outcome:
        if self.hosts.is_local and (address := api.local_lab_address()):
            browser.forwarding_page(address["port"]).unlink(missing_ok=True)
        return self._play(stop=True, upgrade=self.settings.upgrade)

    def connect(self, started: api.Outcome) -> None:
        """Announce the server's address. For another host, keep a tunnel open until it is closed."""
        (host,) = started.hosts.values()
        assert host.jupyter, "the playbook has started it"
        screen().show([*report.warning_lines(host), *report.user_file_lines(host)], trouble=True)
        if not host.kernels and not host.has_other_stacks:
            _say("There are no stacks yet, so JupyterLab has none of their kernels. Make one with `dlstack run`.")
        server_folder, connection = host.jupyter["server"]["path"], host.jupyter["connection"]
        if connection == "ssh":
            self._keep_tunnel(host, server_folder, host.jupyter["ssh"])
        elif connection == "local":
            address = api.local_lab_address(server_folder)
            if not address:
                raise api.DlstackError(f"JupyterLab does not stay up. See {server_folder}/server.log.")
            self._announce(host, address["port"], address)
            _say("It runs until you end it with: dlstack jupyter --stop")
        else:
            raise api.BadInput(f"A tunnel needs SSH, and this host's connection is {connection}.")

    def _play(self, stop: bool, upgrade: bool) -> api.Outcome:
        folder = self.settings.folder
        if folder and self.hosts.is_local:
            folder = os.path.abspath(os.path.expanduser(folder))
        pattern = self.name if self.hosts.inventories and self.name else "all"
        outcome = play(api.plays.jupyter(pattern, stop, folder, upgrade), self.hosts)
        for host in outcome.hosts.values():
            if host.error and host.error.get("unreachable") and _is_vm(host.name):
                host.error["message"] += f"\n{_IF_STOPPED.format(host.name)}"
        return outcome

    def _keep_tunnel(self, host: api.HostOutcome, server_folder: str, ssh_arguments: list[str]) -> None:
        is_vm = bool(self.hosts.addresses) and _is_vm(self.name)

        def announce(port: int, address: Address) -> None:
            self._announce(host, port, address)
            pages.callback(browser.forwarding_page(port).unlink, missing_ok=True)
            _say("The tunnel is open. Ctrl-C closes it, and leaves the server and its kernels running.")

        tunnel = Tunnel(
            folder=server_folder,
            ssh=self._vms_ssh_arguments if is_vm else lambda: ssh_arguments,
            restart=self._restart,
            announce=announce,
            say=_say,
            fixed_port=self.settings.port,
            advice=_IF_STOPPED.format(self.name) if is_vm else "",
        )
        with contextlib.ExitStack() as pages:
            try:
                tunnel.keep_open()
            except KeyboardInterrupt:
                _say("\nThe tunnel is closed. JupyterLab runs until the same command with --stop ends it.")
            else:
                _say("JupyterLab was stopped.")
        if is_vm:
            _say(f"A VM bills for as long as it runs. To stop it: dlstack gce stop {self.name}")

    def _vms_ssh_arguments(self) -> list[str]:
        """Return ssh's arguments for the VM's present address, which changes with each start."""
        connection = api.vm_connection(self.name)
        if not connection:
            raise api.DlstackError(f"The VM is not up. `dlstack gce start {self.name}` starts it.")
        return api.ssh_arguments(connection)

    def _restart(self) -> None:
        outcome = self._play(stop=False, upgrade=False)
        if outcome.exit_code == api.INTERRUPTED:
            raise KeyboardInterrupt
        for host in outcome.hosts.values():
            if host.error:
                raise api.DlstackError(host.error["message"])

    def _announce(self, host: api.HostOutcome, port: int, address: Address) -> None:
        """Print the address and, the first time, open it in a browser."""
        assert host.jupyter
        url = f"http://127.0.0.1:{port}/lab?token={address['token']}"
        if not self.settings.as_json:
            click.echo(f"JupyterLab, in {address['folder']}: {url}")
        elif self._announced:
            _say(f"The address has changed: {url}")
        else:
            entry = {**host.as_json(acted=True), "jupyter": {**host.jupyter["server"], "url": url}}
            click.echo(api.json_document({"hosts": [entry]}))
        if not self._announced and self.settings.open_browser and browser.has_browser():
            browser.open_privately(url, browser.forwarding_page(port))
        self._announced = True


def _is_vm(name: str) -> bool:
    return api.vm_connection(name) is not None


def _say(line: str) -> None:
    screen().show([line], trouble=True)
