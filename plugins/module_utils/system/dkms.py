"""Has DKMS build NVIDIA's module again."""

from __future__ import annotations

import re

from ..common.commands import Shell


def rebuild(shell: Shell, kernel: str, from_source: bool = False) -> str:
    """Force an installation and return its output. DKMS goes by its own records, and would miss a deleted module.

    It takes the build that it has kept, if any, unless it is to build `from_source`.
    """
    status = shell.attempt(["dkms", "status"])[1]
    outputs = []
    for name, version in dict.fromkeys(re.findall(r"^(nvidia(?!-fs)[\w-]*)[/,] ?([\d.]+)", status, re.MULTILINE)):
        module = ["-m", name, "-v", version, "-k", kernel]
        if from_source:
            shell.attempt(["dkms", "remove", *module])
        outputs.append(shell.attempt(["dkms", "install", "--force", *module])[1])
    return "\n".join(outputs) or "DKMS knows of no NVIDIA module."
