#!/usr/bin/python
from __future__ import annotations

DOCUMENTATION = """
module: local_repository
short_description: Find the apt repository inside an installed package
description:
  - NVIDIA's local-repository packages put a repository and its key under C(/var). This returns each as a source for
    M(dlstack.gpu.apt).
  - In check mode, a package that is not installed yet is passed over.
author: dlstack
extends_documentation_fragment: [dlstack.gpu.attributes.read_only]
options:
  packages:
    description: The names of the installed packages.
    type: list
    elements: str
    required: true
"""

EXAMPLES = """
- name: Find the repository
  dlstack.gpu.local_repository:
    packages: [cudnn-local-repo-debian12-9.1.0]
  register: local

- name: Install from it
  dlstack.gpu.apt:
    layer: cudnn
    sources: "{{ local.sources }}"
    packages: [libcudnn9-cuda-12]
  become: true
"""

RETURN = """
sources:
  description: One source for each package.
  returned: success
  type: list
  elements: dict
  contains:
    name: {description: "The source's name, made from the package's.", type: str}
    url: {description: The repository's C(file://) address., type: str}
    suite: {description: "C(/), as the repository is flat.", type: str}
    key: {description: The path of its signing key., type: str}
"""

from pathlib import Path
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.apt import dpkg
from ..module_utils.common.commands import StepFailed, root_shell
from ..module_utils.system.task import run_system_task

ARGUMENTS = {"packages": {"type": "list", "elements": "str", "required": True}}


def source_in(package: str) -> dict[str, str]:
    """Return the source for the signed repository among a package's files."""
    paths = [Path(line) for line in root_shell().run(["dpkg-query", "--listfiles", package]).splitlines()]
    for folder in {path.parent for path in paths if path.name in ("Release", "InRelease")}:
        for path in paths:
            if path.parent == folder and path.name.endswith((".pub", "keyring.gpg")):
                return {"name": package.replace("+", "-"), "url": f"file://{folder}", "suite": "/", "key": str(path)}
    raise StepFailed(f"The package {package} holds no signed repository.")


def task(module: AnsibleModule, result: dict[str, Any]) -> None:
    packages = module.params["packages"]
    if module.check_mode:
        # An earlier task may only have pretended to install them.
        installed = dpkg.installed()
        packages = [name for name in packages if name in installed]
    result["sources"] = [source_in(name) for name in packages]


if __name__ == "__main__":
    run_system_task(ARGUMENTS, task)
