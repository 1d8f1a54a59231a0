"""Reads the CDI specifications, from which container engines learn what a GPU needs. They are YAML or JSON."""

import os
import re

from .files import find, on_host, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import List

    from ...plugin_utils.model.container_facts import Specifications

SPECIFICATION = "/var/run/cdi/nvidia.yaml"
KIND = "nvidia.com/gpu"
_FILES = ("etc/cdi/*.yaml", "etc/cdi/*.json", "var/run/cdi/*.yaml", "var/run/cdi/*.json")


def values(key, text):
    # type: (str, str) -> List[str]
    """Return each value of a key, at any depth. Those that are read here hold no blanks."""
    return re.findall(r"""(?:^|[{,-])\s*"?""" + key + r""""?:\s*["']?([^\s"',}]+)""", text, re.MULTILINE)


def specifications(root):
    # type: (str) -> Specifications
    text = read(root + SPECIFICATION)
    others = [path for path in find(root, *_FILES) if on_host(path, root) != SPECIFICATION]
    return {
        "present": bool(text),
        "lost_files": [path for path in values("hostPath", text) if not os.path.exists(root + path)],
        "duplicates": [on_host(path, root) for path in others if _is_duplicate(path, root)],
    }


def _is_duplicate(path, root):
    # type: (str, str) -> bool
    """One that a user wrote with names of their own is none. Nor is the same file, where /etc/cdi is a link."""
    text = read(path)
    is_same = os.path.realpath(path) == os.path.realpath(root + SPECIFICATION)
    return values("kind", text) == [KIND] and not {"all", "0"}.isdisjoint(values("name", text)) and not is_same
