"""Runs JupyterLab with the user's own settings, except those that decide who may reach it.

It lives in the server's folder, beside its settings, token and lock.
"""

import itertools
import json
import logging
import os
import secrets
import sys
from pathlib import Path
from typing import Any, Dict, List, Optional

FOLDER = Path(__file__).resolve().parent
sys.path.insert(0, str(FOLDER))
import presence  # noqa: E402

ENFORCED = {
    "ip": "127.0.0.1",
    "base_url": "/",
    "port_retries": 100,
    "allow_root": True,
    "no_browser_open_file": True,
    **dict.fromkeys(("sock", "certfile", "keyfile", "client_ca"), ""),
}
CONTENTS_MANAGERS = ("ContentsManager", "FileContentsManager", "AsyncFileContentsManager", "AsyncLargeFileManager")


def own_token() -> str:
    """It lasts until the user stops the server, so that an open page outlives a crash or a reboot."""
    token = presence.read(presence.TOKEN) or secrets.token_hex(24)
    presence.write(presence.TOKEN, token)
    return token


def keep_out_of_logs(token: str) -> None:
    make_record = logging.getLogRecordFactory()

    def redacted(*args: Any, **options: Any) -> logging.LogRecord:
        record = make_record(*args, **options)
        if token in str((record.msg, record.args)):
            record.msg, record.args = record.getMessage().replace(token, "..."), ()
        return record

    logging.setLogRecordFactory(redacted)


def launch(secret: str, folder: Optional[str]) -> None:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_server.auth.identity import IdentityProvider  # type: ignore[import-not-found]
    from jupyter_server.serverapp import ServerApp  # type: ignore[import-not-found]
    from jupyterlab.labapp import LabApp  # type: ignore[import-not-found]

    class TokenOnly(IdentityProvider):
        token = property(lambda _: secret, lambda _, __: None)
        token_generated = False

    class OthersKernels(KernelSpecManager):
        """The server's own Python has no framework, so it is not offered."""

        def _kernel_dirs_default(self) -> List[str]:
            return [path for path in super()._kernel_dirs_default() if not path.startswith(sys.prefix)]

    # The server will not start with its preferred folder, by default the working one, outside its root.
    folders = dict.fromkeys(("root_dir", "preferred_dir"), folder) if folder else {}
    fixed = {**ENFORCED, "identity_provider_class": TokenOnly, **folders}

    class Server(ServerApp):
        def __setattr__(self, name: str, value: Any) -> None:
            # Arguments would not do: settings for LabApp or NotebookApp are applied after them.
            super().__setattr__(name, fixed.get(name, value))

        def launch_browser(self) -> None:
            """The browser is at the tunnel's other end."""

        def init_configurables(self) -> None:
            for name, value in fixed.items():
                setattr(self, name, value)
            for section, name in itertools.product(CONTENTS_MANAGERS, folders):
                self.config[section].pop(name, None)
            self.config.ServerApp.pop("login_handler_class", None)
            if "kernel_spec_manager_class" not in self.config.ServerApp:
                self.kernel_spec_manager_class = OthersKernels
            self.config.KernelSpecManager.ensure_native_kernel = False
            super().init_configurables()

        def server_info(self) -> Dict[str, Any]:
            return {**super().server_info(), "token": ""}

        def write_server_info_file(self) -> None:
            super().write_server_info_file()
            state = json.dumps({"pid": os.getpid(), "port": self.port, "folder": self.root_dir})
            # The port is opened by a callback that is already waiting, and must be open before anyone is told of it.
            self.io_loop.add_callback(presence.write, presence.STATE, state)

        def stop(self, from_signal: bool = False) -> None:
            if not from_signal:  # the page's Shut Down, or the user's idle timeout
                presence.TOKEN.unlink()
            super().stop(from_signal)

    LabApp.serverapp_class = Server
    LabApp.launch_instance([])


def main() -> None:
    if os.path.realpath(sys.executable) != sys.executable:
        # Not through the link `current`, which an upgrade moves while this server runs.
        os.execv(os.path.realpath(sys.executable), [os.path.realpath(sys.executable), "-I", __file__])
    settings = json.loads(presence.read(FOLDER / "settings.json"))
    os.environ.update(settings["environment"])
    os.chdir(os.path.expanduser("~") if os.path.isdir(os.path.expanduser("~")) else "/")
    with presence.claimed():
        token = own_token()
        keep_out_of_logs(token)
        launch(token, settings["folder"])


if __name__ == "__main__":
    main()
