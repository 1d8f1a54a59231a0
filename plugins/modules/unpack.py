#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: unpack
short_description: Install CUDA's runfiles, or a tarball of cuDNN or TensorRT, into one folder
description: [Changes nothing outside that folder, and nothing if the folder is already whole.]
author: dlstack
options:
  layer: {description: The layer that claimed the folder., type: str, required: true}
  files: {description: The runfile and then its patches; or the tarball., type: list, elements: str, required: true}
  home: {description: The folder to make., type: str, required: true}
  series: {description: The runfile's CUDA series., type: str}
  header: {description: A header that the tarball must hold., type: str}
"""

import tempfile
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.apt_get import root_shell
from ..module_utils.common.commands import StepFailed
from ..module_utils.common.ledger import Ledger
from ..module_utils.stacks.cache import Cache
from ..module_utils.stacks.host_tools import HostTools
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
    if module.check_mode:
        return
    with tempfile.TemporaryDirectory(prefix="dlstack-") as scratch:
        place = HostTools(Path(scratch), {"channel": None, "env": {}}, Cache(None), Path(scratch))
        place.shell = root_shell()
        try:
            if series:
                unpack_toolkit(files, series, home, place)
            else:
                unpack_library(files[0], header, home, place.shell)
        finally:
            result["log"] = place.shell.log


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
