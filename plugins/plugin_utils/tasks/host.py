"""Runs standalone scripts on a host, which may have an old Python or none."""

from __future__ import annotations

import contextlib
import filecmp
import os
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError
from ansible.release import __version__ as ansible_version

from ...module_utils.common.causes import explained
from ...module_utils.common.commands import last_lines
from ...module_utils.common.hashes import sha256_of
from ...module_utils.facts.places import SHARED_HOME, absolute_home
from ...module_utils.stacks import integrity
from ..hosts import bare_host, scripts
from ..model.errors import DlstackError
from ..model.values import text
from ..model.versions import at_least
from ..resolver.private_python import python_archive
from .action import Action

LEAST_PYTHON = (3, 9) if at_least(ansible_version, "2.20") else (3, 8)
PRIVATE_PYTHON = "python/run"  # under the stacks' home
_NOT_FOUND = (126, 127)


class ScriptFailed(DlstackError):
    pass


class SudoRefused(DlstackError):
    pass


class Host:
    def __init__(self, action: Action, interpreter: str | None = None, shared: bool = False) -> None:
        self.action = action
        self.shared = shared  # the home is the shared one
        self.interpreter = interpreter  # to use in place of the play's
        self.python: str | None = None  # the host's own, once `ask` has found that it can run Ansible's modules

    @property
    def home(self) -> str:
        if self.shared:
            return SHARED_HOME
        home = text(self.action.variable("dlstack_home") or "", "dlstack_home")
        # A local command starts in the playbook's folder, which is not what a relative path means to the user.
        return absolute_home(home) if self.action.is_local else home

    def shell(self, command: str, root: bool = True) -> dict[str, Any]:
        """Run a command on the host. With `root`, it runs under the task's `become`, if the task has one."""
        done: dict[str, Any] = self.action._low_level_execute_command(command, sudoable=root)
        return done

    def ask(self, function: Callable[..., Any], *arguments: Any, root: bool = True) -> Any:
        """Call a function of module_utils on the host, and return its result. Nothing is left behind there."""
        words = shlex.join(["-I", "-B", "-c", scripts.program(function, *arguments)])
        done = self.shell(f"{self.own_python()} {words}", root)
        answer = scripts.answer(done["stdout"])
        self.python = answer["python"] if answer and tuple(answer["version"]) >= LEAST_PYTHON else None
        if _found_no_python(done):
            done = self.shell(f"{self._private_python()} {words}", root)
            if done["rc"] in _NOT_FOUND:
                done = self.shell(f"{bare_host.PLATFORM_PYTHON} {words}", root)
            if done["rc"] in _NOT_FOUND:
                with self._borrowed_python() as python:
                    done = self.shell(f"{shlex.quote(python)} {words}", root)
            answer = scripts.answer(done["stdout"])
        if done["rc"] or not answer:
            raise ScriptFailed(last_lines(done["stderr"] + done["stdout"]))
        return answer["value"]

    def ask_with_sudo(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """As `ask`, for the first call under `become`. A failure is taken for sudo's, unless the connection failed."""
        try:
            return self.ask(function, *arguments)
        except (AnsibleError, ScriptFailed) as error:
            if isinstance(error, AnsibleConnectionFailure) and "privilege escalation" not in str(error):
                raise
            raise SudoRefused((str(error).strip().splitlines() or ["no reason given"])[-1].rstrip(".")) from None

    def inspect(
        self, home: str, names: Sequence[str], thorough: bool = False, generation: str = "current"
    ) -> dict[str, Any]:
        """Return the condition of each stack's files. The host's Python must be one that serves Ansible."""
        if self.action.is_local and not self.action._play_context.become:
            return integrity.conditions(home, names, thorough, generation)
        return self.ask(integrity.conditions, home, names, thorough, generation) if names else {}

    def stale(self, files: Sequence[str], folder: str) -> list[str]:
        """Return the names of the files of which the host's folder has no true copy."""
        names = {Path(file).name: file for file in files}
        if self.action.is_local:
            return [name for name, file in names.items() if not _is_a_copy(Path(folder, name), file)]
        sums = self.shell(f"cd {shlex.quote(folder)} && sha256sum {shlex.join(names)}")["stdout"]
        return [name for name, file in names.items() if name not in sums or sha256_of(file) not in sums]

    def push(self, files: Sequence[str], folder: str) -> bool:
        """Copy programs to the host, each whole or not at all. Return whether any was missing or differed."""
        names, into = {Path(file).name: file for file in files}, shlex.quote(folder)
        stale = self.stale(files, folder)
        for name in stale:
            source = shlex.quote(names[name] if self.action.is_local else self.transfer(names[name]))
            place = f"install {source} {name}.$$ && mv {name}.$$ {name} || ! rm -f {name}.$$"
            done = self.shell(f"mkdir -p {into} && cd {into} && {{ {place}; }}")
            if done["rc"]:
                raise DlstackError(f"Cannot put {name} in {folder}:\n{_why(done)}")
        return bool(stale)

    def transfer(self, file: str) -> str:
        """Copy a file to Ansible's scratch folder on the host, which Ansible deletes after the task."""
        scratch = self.action._connection._shell.tmpdir or self.action._make_tmp_path()
        path: str = self.action._transfer_file(file, f"{scratch}/{Path(file).name}")
        self.action._fixup_perms2([scratch, path])
        return path

    def has_private_python(self, home: str) -> bool:
        return not self.shell(shlex.join([f"{home}/{PRIVATE_PYTHON}", "-c", "import json, ssl"]))["rc"]

    def unpack_python(self, folder: str) -> None:
        """Put a private Python into the folder, whole or not at all."""
        bare_host.require_platform(self.shell(bare_host.PLATFORM_QUESTION, root=False)["stdout"])
        archive, new, quoted = python_archive(self.action.tools()), f"{folder}.new", shlex.quote
        if not self.shell(bare_host.is_anothers(folder))["rc"]:
            raise DlstackError(f"dlstack needs {folder} for a Python, and did not make it. Set another DLSTACK_HOME.")
        scratch = self._must("mktemp", root=False)
        try:
            self.action._connection.put_file(str(archive), scratch)
            self._must(
                f"rm -rf {quoted(new)} && mkdir -p {quoted(new)} && {bare_host.unpack(scratch, new)} && "
                f"{bare_host.add_own_authorities(f'{new}/ca.pem')} && "
                f"rm -rf {quoted(folder)} && mv {quoted(new)} {quoted(folder)}"
            )
        finally:
            self.shell(f"rm -rf {quoted(scratch)} {quoted(new)}")

    def own_python(self) -> str:
        python: str = self.interpreter or self.action.variable("ansible_python_interpreter") or "auto"
        if python.startswith("auto"):
            python = sys.executable if self.action.is_local else "python3"
        return shlex.quote(python) if self.action.is_local and os.path.exists(python) else python

    def _private_python(self) -> str:
        home = self.home
        if not home:
            return f'"${{DLSTACK_HOME:-$HOME/.local/share/dlstack}}"/{PRIVATE_PYTHON}'
        return ("~/" if home.startswith("~/") else "") + shlex.quote(f"{home.removeprefix('~/')}/{PRIVATE_PYTHON}")

    @contextlib.contextmanager
    def _borrowed_python(self) -> Iterator[str]:
        folder = self._must(bare_host.FOLDER_FOR_PROGRAMS, root=False)
        try:
            self.unpack_python(f"{folder}/python")
            yield f"{folder}/{PRIVATE_PYTHON}"
        finally:
            self.shell(f"rm -rf {shlex.quote(folder)}")

    def _must(self, command: str, root: bool = True) -> str:
        done = self.shell(command, root)
        if done["rc"]:
            raise DlstackError(f"Cannot put a Python on the host:\n{_why(done)}")
        return str(done["stdout"]).strip().rpartition("\n")[2]


def _is_a_copy(copy: Path, file: str) -> bool:
    return os.access(copy, os.R_OK) and filecmp.cmp(copy, file, shallow=False)


def _found_no_python(done: dict[str, Any]) -> bool:
    printed = done["stderr"] + done["stdout"]
    is_python_2 = "Unknown option: -I" in printed
    return is_python_2 or (done["rc"] in _NOT_FOUND and "sudo" not in printed)


def _why(done: dict[str, Any]) -> str:
    printed = last_lines(done["stderr"] + done["stdout"])
    return explained(printed) or printed
