#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: unpack
short_description: Install CUDA's runfiles, or a tarball of cuDNN or TensorRT, into one folder
description:
  - The folder appears whole or not at all. Nothing outside it changes, and nothing at all if it is whole already.
  - A runfile is run as the user C(nobody), without its driver. Give O(series) for runfiles, or O(header) for a tarball.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes]
attributes:
  check_mode:
    support: full
    details: The files need not be on the host yet.
  diff_mode:
    support: full
    details: Shows the folder, and the names of the files that fill it.
options:
  layer:
    description: The system layer. A folder that holds files is replaced only if this layer has claimed it.
    type: str
    required: true
  files:
    description: Paths on the host. Either the runfile and then its patches, or one tarball.
    type: list
    elements: str
    required: true
  home:
    description: The folder to make.
    type: str
    required: true
  series:
    description: The runfile's CUDA series, such as C("10.2"). It decides the installer's flags.
    type: str
  header:
    description: A header that the tarball must hold in C(include/), such as C(cudnn.h).
    type: str
"""

EXAMPLES = """
- name: Claim the folder, so that it is removed with the layer
  dlstack.gpu.system_files:
    layer: cuda
    claims: [/usr/local/cuda-10.2]
  become: true

- name: Install CUDA 10.2
  dlstack.gpu.unpack:
    layer: cuda
    files: [/var/cache/dlstack/cuda_10.2.89_440.33.01_linux.run]
    series: "10.2"
    home: /usr/local/cuda-10.2
  become: true
"""

RETURN = """
log:
  description: The commands that ran and what they printed, with passwords in URLs masked.
  returned: when something was unpacked
  type: str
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
from ..module_utils.common.commands import StepFailed, root_shell
from ..module_utils.common.ledger import Ledger
from ..module_utils.system.task import run_system_task
from ..module_utils.system.unpack import unpack_library, unpack_toolkit

ARGUMENTS = {
    "layer": {"type": "str", "required": True},
    "files": {"type": "list", "elements": "str", "required": True},
    "home": {"type": "str", "required": True},
    "series": {"type": "str"},
    "header": {"type": "str"},
}


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    series, header, home = module.params["series"], module.params["header"], Path(module.params["home"])
    files = [Path(file) for file in module.params["files"]]
    result["changed"] = not (home / ("bin/nvcc" if series else f"include/{header}")).exists()
    if not result["changed"]:
        return
    if home.exists() and any(home.iterdir()) and not Ledger(module.params["layer"]).owns(home):
        raise StepFailed(f"{home} holds files that dlstack did not put there, so it was not replaced. Move it away.")
    changes = Changes()
    changes.note_file(home, "".join(f"folder with the contents of {file.name}\n" for file in files))
    result["diff"] = changes.as_diff()
    if module.check_mode:
        return
    shell = root_shell()
    try:
        if series:
            unpack_toolkit(files, series, home, shell)
        else:
            unpack_library(files[0], header, home, shell)
    finally:
        result["log"] = shell.log


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task, required_one_of=[("series", "header")])
