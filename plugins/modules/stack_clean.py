#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: stack_clean
short_description: Delete download caches and generations that are not in use
description:
  - Deletes the installers' caches in O(home), dlstack's own in the user's cache folder on that host, and each
    generation that is not current.
  - A generation that is in use stays, and so does a cache that another run is using or that dlstack did not make.
  - Files that a user added to a generation or edited in it are first saved, under C(saved/) in O(home).
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode:
    support: full
    details: Shows each folder that goes, and the space that it frees.
options:
  home:
    description: The absolute path of the folder that holds the stacks.
    type: str
    required: true
  keep_previous:
    description: Keep the generation that each stack can roll back to.
    type: bool
    default: false
"""

EXAMPLES = """
- name: Free disk space, and keep the way back
  dlstack.gpu.stack_clean:
    home: /home/ada/.local/share/dlstack
    keep_previous: true
"""

RETURN = """
freed:
  description: The folders that were deleted.
  returned: success
  type: list
  elements: dict
  contains:
    path: {description: The folder., type: str}
    bytes: {description: The space that it frees. A file that a stack in use shares frees none., type: int}
notices:
  description: The generations and caches that had to stay, and why.
  returned: success
  type: list
  elements: str
user_files:
  description: What a user had added to the stack or edited in it, and what became of that.
  returned: when there is any
  type: list
  elements: dict
  contains:
    stack: {description: The stack's name., type: str}
    name: {description: "A file or folder within the stack, or a package and its version.", type: str}
    kind: {description: "C(added), C(edited) or C(package).", type: str}
    fate: {description: "C(carried), C(saved) or C(deleted); null in check mode.", type: str}
    saved_in: {description: The folder that it was saved in., type: str}
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.common.changes import Changes
from ..module_utils.common.task import run_module
from ..module_utils.stacks.cleaning import clean
from ..module_utils.stacks.task import report_user_files

ARGUMENTS = {"home": {"type": "str", "required": True}, "keep_previous": {"type": "bool", "default": False}}


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    result.update(clean(Path(module.params["home"]), module.params["keep_previous"], module.check_mode))
    report_user_files(module, result["user_files"], result)
    changes = Changes()
    for folder in result["freed"]:
        changes.note(folder["path"], f"folder that frees {folder['bytes'] / 2**20:.0f} MiB\n", None)
    result["diff"] = changes.as_diff()


if __name__ == "__main__":
    run_module(ARGUMENTS, task)
