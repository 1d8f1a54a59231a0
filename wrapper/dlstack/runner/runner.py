"""Runs one of the collection's playbooks through ansible-runner, and works around that library's unsafe defaults."""

from __future__ import annotations

import contextlib
import locale
import os
import shlex
import signal
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import ansible_runner
import psutil
import yaml

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

from ..hosts import Hosts
from ..orphans import end, watched

Event = Mapping[str, Any]


class _Dumper(yaml.SafeDumper):
    """Marks as unsafe any of a user's text that Ansible could take for a template."""

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        pairs = [(self.represent_str(key), self.represent_data(value)) for key, value in data.items()]
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # A first line that starts with #jinja2: may choose other delimiters than braces.
        if "{" in text or text.startswith("#jinja2:"):
            return self.represent_scalar("!unsafe", text, style='"')
        return self.represent_str(text)


_Dumper.add_representer(dict, _Dumper.represent_dict)
_Dumper.add_representer(str, _Dumper.represent_text)


def run_playbook(
    name: str, variables: Mapping[str, Any], hosts: Hosts, on_event: Callable[[Event], None], check: bool = False
) -> int:
    """Return Ansible's exit code. If it is interrupted, raise KeyboardInterrupt once all its processes have ended."""
    stop = threading.Event()
    with watched(), api.scratch_folder() as folder, _stopping_on_signals(stop):
        (folder / "variables.yml").write_text(yaml.dump({**variables, "dlstack_hosts": "all"}, Dumper=_Dumper))
        (folder / "hosts.yml").write_text(yaml.dump({"all": {"hosts": hosts.inventory()}}, Dumper=_Dumper))
        arguments = _arguments(folder, hosts, check)
        others = set(psutil.Process().children(recursive=True))

        def cancelled() -> bool:
            if stop.is_set():
                _end([child for child in psutil.Process().children(recursive=True) if child not in others])
            return stop.is_set()

        def forget_environment(_status: Mapping[str, Any], runner_config: Any) -> None:
            # The library has just written the whole environment there, and cannot be told not to.
            Path(runner_config.artifact_dir, "command").unlink(missing_ok=True)

        def take(event: Event) -> None:
            # Ansible has read them by now, and a run that is killed later could not delete sudo's password.
            if event["event"] == "playbook_on_play_start":
                (folder / "variables.yml").unlink(missing_ok=True)
            on_event(event)

        result = ansible_runner.run(
            private_data_dir=str(folder),
            project_dir=os.getcwd(),
            playbook=f"dlstack.gpu.{name}",
            cmdline=shlex.join(arguments),
            envvars=_environment(folder),
            settings={"pexpect_timeout": 0.02, "suppress_output_file": True},
            quiet=True,
            # It returns None, which keeps the event off the disk.
            event_handler=take,
            status_handler=forget_environment,
            cancel_callback=cancelled,
        )
        if stop.is_set():
            raise KeyboardInterrupt
    return int(result.rc)


def _arguments(private: Path, hosts: Hosts, check: bool) -> list[str]:
    arguments = ["--extra-vars", f"@{private / 'variables.yml'}"]
    if check:
        arguments.append("--check")
    if hosts.limit is not None:
        arguments.append(f"--limit={hosts.limit}")
    if hosts.forks:
        arguments.append(f"--forks={hosts.forks}")
    inventories = [*hosts.readable_inventories(private), private / "hosts.yml"]
    return [*arguments, *(f"--inventory={inventory}" for inventory in inventories)]


def _environment(private: Path) -> dict[str, str]:
    def first(name: str, value: object) -> str:
        """Return the search path in that environment variable, with `value` in front."""
        return os.pathsep.join(filter(None, [str(value), os.environ.get(name)]))

    return {
        "PATH": first("PATH", sysconfig.get_path("scripts")),
        # First, so that a stale copy from Galaxy cannot win.
        "ANSIBLE_COLLECTIONS_PATH": first("ANSIBLE_COLLECTIONS_PATH", api.COLLECTIONS_PATH),
        # The library turns it off unless this is set.
        "ANSIBLE_HOST_KEY_CHECKING": os.environ.get("ANSIBLE_HOST_KEY_CHECKING", "True"),
        "ANSIBLE_PIPELINING": os.environ.get("ANSIBLE_PIPELINING", "True"),
        "ANSIBLE_PYTHON_INTERPRETER": os.environ.get("ANSIBLE_PYTHON_INTERPRETER", "auto_silent"),
        "ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED": "True",
        "ANSIBLE_LOCAL_TEMP": str(private / "ansible"),
        # These settings, meant for the user's own playbooks, would skip our tasks or hide what they return.
        "ANSIBLE_RUN_TAGS": "all",
        "ANSIBLE_SKIP_TAGS": "never",
        "ANSIBLE_NO_LOG": "False",
        "ANSIBLE_NOCOLOR": "True",
        "ANSIBLE_NOCOWS": "True",
        # The library drops a longer result in silence, and the plan of many stacks can pass its default.
        "MAX_EVENT_RES": str(2**31),
        "DLSTACK_WRAPPED": "1",
        # macOS would kill a forked worker as it reads the proxy settings.
        **({"OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES"} if sys.platform == "darwin" else {}),
        **_utf8_locale(),
    }


def _utf8_locale() -> dict[str, str]:
    """Return the setting that gives Ansible a UTF-8 locale, if it needs one.

    It does not start under LC_ALL=C, nor under a locale that SSH passed on and this machine lacks.
    """
    before = locale.setlocale(locale.LC_ALL)
    try:
        for name in ("", "C.UTF-8", "en_US.UTF-8"):
            with contextlib.suppress(locale.Error, ValueError):
                locale.setlocale(locale.LC_ALL, name)
                if (locale.getlocale()[1] or "").lower() in ("utf-8", "utf8"):
                    return {"LC_ALL": name} if name else {}
        return {}
    finally:
        locale.setlocale(locale.LC_ALL, before)


@contextlib.contextmanager
def _stopping_on_signals(stop: threading.Event) -> Iterator[None]:
    """Set `stop` on an interrupt, a termination or a hang-up, unless one of the last two is being ignored."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    ignored = [number for number in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(number) == signal.SIG_IGN]

    def handle(number: int, _frame: object) -> None:
        if number not in ignored:
            stop.set()

    # An ignored signal gets the handler too, as Ansible would otherwise inherit SIG_IGN.
    before = {number: signal.signal(number, handle) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _end(processes: list[psutil.Process]) -> None:
    """End Ansible's workers. They have sessions of their own, and would outlive the kill of its process group."""
    if not processes:
        return
    playbook, *workers = processes
    with contextlib.suppress(psutil.Error):
        playbook.suspend()  # It would start the next task. The library kills it, and must be the one to reap it.
        workers = playbook.children(recursive=True)
    end(workers)
