"""Describes the Python that runs it, without importing torch."""

from __future__ import annotations

import json
import platform
import re
import sys
from importlib import metadata
from typing import Any


def describe() -> dict[str, Any]:
    packages: dict[str, str] = {}
    for found in metadata.distributions():
        packages.setdefault(re.sub(r"[-_.]+", "-", found.metadata["Name"] or "").lower(), found.version)
    cuda = None
    if "torch" in packages:
        with open(str(metadata.distribution("torch").locate_file("torch/version.py")), encoding="utf-8") as file:
            cuda = re.search(r"^cuda\b.*= *['\"](\d+\.\d+)", file.read(), re.MULTILINE)
    return {
        "executable": sys.executable,
        "prefix": sys.prefix,
        "python": platform.python_version(),
        "packages": packages,
        "cuda": cuda and cuda[1],
    }
