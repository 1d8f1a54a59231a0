#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: local_repository
short_description: Find the apt repository inside an installed package
description:
  - NVIDIA's local-repository packages put a repository and its key under /var. Only reads.
  - Returns C(sources) for M(dlstack.gpu.apt).
author: dlstack
options:
  packages: {description: Names of installed packages., type: list, elements: str, required: true}
"""

from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt.apt_get import root_shell
from ..module_utils.common.commands import StepFailed
from ..module_utils.system.task import run_system_task

ARGUMENTS = {"packages": {"type": "list", "elements": "str", "required": True}}


def source_in(package: str) -> dict[str, str]:
    paths = [Path(line) for line in root_shell().run(["dpkg-query", "--listfiles", package]).splitlines()]
    for folder in {path.parent for path in paths if path.name in ("Release", "InRelease")}:
        for path in paths:
            if path.parent == folder and path.name.endswith((".pub", "keyring.gpg")):
                return {"name": package.replace("+", "-"), "url": f"file://{folder}", "suite": "/", "key": str(path)}
    raise StepFailed(f"The package {package} holds no signed repository.")


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    # In check mode the packages are not there yet.
    result["sources"] = [] if module.check_mode else [source_in(name) for name in module.params["packages"]]


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
