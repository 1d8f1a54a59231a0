#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: system_files
short_description: Keep the files of a system layer, or remove the whole layer
description:
  - Writes files and links, and records them in the layer's ledger, C(/var/lib/dlstack/LAYER.json). It needs root.
  - A file of the user's that is in the way is set aside, and comes back when the layer is removed.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode: {support: full}
  diff_mode:
    support: full
    details: For V(absent), it shows the packages, files and folders that go, and the user's files that come back.
options:
  layer:
    description: The system layer that the files belong to, such as C(cuda).
    type: str
    required: true
  files:
    description: The text of each file, by its absolute path. Missing folders are made.
    type: dict
    default: {}
  links:
    description: The target of each symbolic link, by its absolute path.
    type: dict
    default: {}
  claims:
    description: Paths that an installer is about to make, which go with the layer. One that exists stays the user's.
    type: list
    elements: str
    default: []
  finished:
    description: The plan's entry for the layer, to be recorded as applied in full. Later plans are compared with it.
    type: dict
  only:
    description: The one version that V(absent) removes, such as C("12.4"), of a layer that holds several side by side.
    type: str
    default: ""
  state:
    description: V(absent) removes every file and package in the layer's ledger that nothing else needs.
    type: str
    choices: [present, absent]
    default: present
"""

EXAMPLES = """
- name: Put CUDA 12.4 on the path
  dlstack.gpu.system_files:
    layer: cuda
    files:
      /etc/profile.d/dlstack-cuda.sh: |
        export PATH=/usr/local/cuda/bin:$PATH
    links:
      /usr/local/cuda: /usr/local/cuda-12.4
  become: true

- name: Remove CUDA 11.8, and keep any other version
  dlstack.gpu.system_files:
    layer: cuda
    only: "11.8"
    state: absent
  become: true
"""

RETURN = """
finished:
  description: The layer's name.
  returned: with O(finished), and when V(absent) has removed something
  type: str
added:
  description: An empty list, as a removal installs no package.
  returned: when V(absent) has removed something
  type: list
  elements: str
notices:
  description: What apt had to report.
  returned: when V(absent) has removed something
  type: list
  elements: str
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: when V(absent) has removed something
  type: str
diff:
  description: What changed, or would change, with passwords in URLs masked.
  returned: under C(--diff)
  type: list
  elements: dict
"""

from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.transaction import AptSettings, open_apt
from ..module_utils.common.ledger import Ledger
from ..module_utils.system.removal import remove_layer
from ..module_utils.system.task import run_system_task

ARGUMENTS = {
    "layer": {"type": "str", "required": True},
    "files": {"type": "dict", "default": {}},
    "links": {"type": "dict", "default": {}},
    "claims": {"type": "list", "elements": "str", "default": []},
    "finished": {"type": "dict"},
    "only": {"type": "str", "default": ""},
    "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
}


def keep(ledger: Ledger, params: dict[str, Any], result: dict[str, Any]) -> None:
    for path in params["claims"]:
        ledger.claim(path)
    for path, text in params["files"].items():
        result["changed"] |= ledger.write(path, text)
    for path, target in params["links"].items():
        result["changed"] |= ledger.link(path, target)
    if params["finished"]:
        ledger.save(layer=params["finished"])
        result["finished"] = ledger.name


def remove(ledger: Ledger, version: str, result: dict[str, Any]) -> None:
    with open_apt(ledger, AptSettings()) as apt:
        if remove_layer(apt, version):
            result.update(apt.result, changed=True, finished=ledger.name)


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    params = module.params
    ledger = Ledger(params["layer"], module.check_mode)
    if params["state"] == "present":
        keep(ledger, params, result)
    elif ledger.path.exists():
        remove(ledger, params["only"], result)
    result["diff"] = ledger.changes.as_diff()


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
