#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: overlay
short_description: Give a user their own packages on top of a stack
description:
  - Makes C(overlays/NAME) in the user's home of stacks, a virtual environment that follows the stack's current
    generation and copies nothing of it. Its pip and uv are held to the stack's framework. It needs no root.
  - An overlay that is there is rebuilt if its stack's Python or framework has changed, and keeps its packages.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: partial
    details: With O(add) or O(drop) it always reports a change.
  diff_mode:
    support: full
    details: Shows the overlay's own files, and its packages before and after.
options:
  facts:
    description: Facts that M(dlstack.gpu.probe) returned. A task must give them.
    type: dict
  stack:
    description: The stack to lie on. A shared one goes before one of the user's own.
    type: str
  name:
    description: The overlay's name. By default, that of O(stack).
    type: str
  add:
    description: Requirements to install.
    type: list
    elements: str
    default: []
  drop:
    description: The names of packages to uninstall.
    type: list
    elements: str
    default: []
  state:
    description: Whether the overlay should exist. The user's files in one that goes are saved under C(saved/).
    type: str
    default: present
    choices: [present, absent]
  force:
    description: For V(absent), remove an overlay that is in use.
    type: bool
    default: false
  discard_files:
    description: For V(absent), delete the user's files instead of saving them.
    type: bool
    default: false
  home:
    description: The folder that holds the user's stacks. The action plugin fills it in.
    type: str
  limits:
    description: Constraints on the framework's companions, from the catalog. The action plugin fills it in.
    type: list
    elements: str
    default: []
  stack_home:
    description: The folder that holds O(stack). The action plugin fills it in.
    type: str
"""

EXAMPLES = """
- name: Probe the host
  dlstack.gpu.probe:
  register: probed

- name: Put einops on top of the shared stack torch
  dlstack.gpu.overlay:
    facts: "{{ probed.facts }}"
    stack: torch
    add: [einops]
"""

RETURN = """
name:
  description: The overlay's name.
  returned: success
  type: str
notices:
  description: The packages that a rebuild could not bring along, and where it saved any.
  returned: success
  type: list
  elements: str
user_files:
  description: What a user had added to the overlay or edited in it, and what became of that.
  returned: when there is any
  type: list
  elements: dict
  contains:
    stack: {description: The overlay's name., type: str}
    name: {description: "A file or folder within the overlay, or a package and its version.", type: str}
    kind: {description: "C(added), C(edited) or C(package).", type: str}
    fate: {description: "C(carried), C(saved) or C(deleted); null in check mode.", type: str}
    saved_in: {description: The folder that it was saved in., type: str}
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: always
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
error:
  description: The failure as data, with its C(message) and the C(exit_code) that the command C(dlstack) would give.
  returned: failure
  type: dict
"""

import configparser
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.commands import StepFailed
from ..module_utils.common.task import run_module
from ..module_utils.stacks.overlay import DoesNotFit, OverlayFolder
from ..module_utils.stacks.task import report_user_files

ARGUMENTS = {
    "stack": {"type": "str"},
    "name": {"type": "str"},
    "add": {"type": "list", "elements": "str", "default": []},
    "drop": {"type": "list", "elements": "str", "default": []},
    "state": {"type": "str", "default": "present", "choices": ["present", "absent"]},
    "force": {"type": "bool", "default": False},
    "discard_files": {"type": "bool", "default": False},
    "home": {"type": "str", "required": True},
    "limits": {"type": "list", "elements": "str", "default": []},
    "stack_home": {"type": "str"},
}
_REFUSED = 3


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    overlay = OverlayFolder(params["home"], params["name"], pretend=module.check_mode)
    try:
        if params["state"] == "present":
            base = Path(params["stack_home"], "stacks", params["stack"], "current")
            result["changed"] = overlay.bring_onto(base, params["add"], params["drop"], params["limits"])
        elif overlay.path.exists():
            overlay.remove(params["force"], save=not params["discard_files"])
            result["changed"] = True
    except DoesNotFit as error:
        result["error"] = {"exit_code": _REFUSED, "message": str(error)}
        raise
    except configparser.Error as error:
        raise StepFailed(f"The overlay's pip.conf cannot be read: {error}") from None
    finally:
        result.update(name=overlay.name, notices=overlay.notices, log=overlay.pip.shell.log)
        result["diff"] = overlay.changes.as_diff()
        report_user_files(module, overlay.user_files, result)
        for notice in overlay.notices:
            module.warn(notice)


if __name__ == "__main__":
    run_module(ARGUMENTS, task)
