from __future__ import annotations

import signal
import sys

import click

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..jupyter.session import JupyterSession, Settings
from ..options import HostFlags, host_options, vm_names
from ..output.exit import conclude, failed_here


@click.command("jupyter")
@click.argument("host", required=False, shell_complete=vm_names)
@click.option("--stop", is_flag=True, help="End the server, its kernels and its tunnels.")
@click.option("--port", type=click.IntRange(1, 65535), help="The tunnel's local port. By default, a free one.")
@click.option("--folder", help="The folder that JupyterLab shows. By default, your home on the host.")
@click.option("--no-browser", is_flag=True, help="Print the address, and open no browser.")
@click.option("--upgrade", is_flag=True, help="Install the newest JupyterLab, for the server's next start.")
@host_options
def command(
    host: str | None,
    stop: bool,
    port: int | None,
    folder: str | None,
    no_browser: bool,
    upgrade: bool,
    host_flags: HostFlags,
    as_json: bool,
) -> None:
    """Open JupyterLab, with a kernel for each stack: here, or on HOST through an SSH tunnel.

    HOST is USER@ADDRESS[:PORT], a VM's name or, with -i, a host of that inventory.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        named = (host, *host_flags.addresses) if host else host_flags.addresses
        if len(named) > 1:
            raise api.BadInput("A tunnel leads to one host. Run the command once for each.")
        # With an inventory, the name picks one of its hosts.
        hosts = host_flags._replace(addresses=() if host_flags.inventories else named).hosts()
        settings = Settings(port, folder or "", upgrade, open_browser=not no_browser, as_json=as_json)
        session = JupyterSession(named[0] if named else "", hosts, settings)
        outcome = session.stop() if stop else session.start()
        if not stop and not outcome.exit_code:
            session.connect(outcome)
            return
    except KeyboardInterrupt:
        sys.exit(api.INTERRUPTED)
    except (api.DlstackError, OSError) as error:
        outcome = failed_here(error)
    conclude(lambda: outcome, _stop_lines, as_json)


def _stop_lines(host: api.HostOutcome) -> list[str]:
    return ["JupyterLab is stopped." if host.changed else "JupyterLab was not running."]
