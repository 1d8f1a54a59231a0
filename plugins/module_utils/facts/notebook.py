"""Describes the Python that runs it, without importing torch. Unlike its neighbours, it needs Python 3.8."""

import platform
import sys
from importlib import metadata

from .python_packages import built_for_cuda, canonical_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict

    from ...plugin_utils.model.facts import NotebookFacts


def describe():
    # type: () -> NotebookFacts
    packages = {}  # type: Dict[str, str]
    for found in metadata.distributions():
        packages.setdefault(canonical_name(found.metadata["Name"] or ""), found.version)
    cuda = None
    if "torch" in packages:
        cuda = built_for_cuda(str(metadata.distribution("torch").locate_file("torch"))) or None
    return {
        "executable": sys.executable,
        "prefix": sys.prefix,
        "python": platform.python_version(),
        "packages": packages,
        "cuda": cuda,
    }
