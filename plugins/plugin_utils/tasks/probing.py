"""Probes a host in one round trip, with whatever Python 3 is there, and finds the Python for Ansible's modules."""

from __future__ import annotations

import shlex
from typing import Any

from ...module_utils.facts.probe import probe
from ..model.errors import DlstackError
from ..model.facts import Facts
from .action import Action
from .host import PRIVATE_PYTHON, Host, ScriptFailed

_DISCOVERED = "discovered_interpreter_python"


def probed(action: Action, system: bool, shared: bool = False) -> dict[str, Any]:
    """Return a task's result with the facts. `system` adds the state of the system layers.

    With `shared`, the stacks are the shared ones, and the result has `shared` and, unless it is root, `become`.
    """
    host = Host(action, shared=shared)
    result = _facts_and_python(host, system)
    if shared:
        # Root needs no sudo, and a host that has only root may have none.
        is_root = not host.shell('[ "`id -u`" = 0 ]')["rc"]
        result |= {"shared": True} if is_root else {"shared": True, "become": True}
    return result


def _facts_and_python(host: Host, system: bool) -> dict[str, Any]:
    try:
        facts: Facts = host.ask(probe, host.home, "/", system, host.shared)
    except ScriptFailed as error:
        raise DlstackError(f"The probe failed on the host:\n{error}") from None
    if host.python:
        # Ansible's own search takes the newest name on PATH, even a pyenv shim that cannot start.
        known = host.action.task_vars.get("ansible_facts", {}).get(_DISCOVERED) or shlex.quote(host.python)
        return {"facts": facts, "lacks_python": False, "ansible_facts": {_DISCOVERED: known}}
    python = shlex.quote(f"{facts['home']}/{PRIVATE_PYTHON}")
    return {"facts": facts, "lacks_python": not host.has_private_python(facts["home"]), "private_python": python}
