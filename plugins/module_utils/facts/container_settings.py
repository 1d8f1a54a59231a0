"""Reads the settings of Docker and of containerd."""

import codecs
import json
import os
import re
from collections import OrderedDict

from .commands import attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Mapping, Optional, Tuple

    Tables = Mapping[str, Mapping[str, str]]

DOCKER_FILE = "/etc/docker/daemon.json"
CONTAINERD_FILE = "/etc/containerd/config.toml"


def docker_text(data):
    # type: (bytes) -> str
    """Decode daemon.json. Docker takes these byte-order marks from release 23."""
    return data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")


def docker_settings(data):
    # type: (bytes) -> Dict[str, Any]
    """Return what daemon.json holds, or raise ValueError."""
    text = docker_text(data)
    settings = json.loads(text, object_pairs_hook=_without_repeats) if text.strip() else {}
    if not isinstance(settings, dict):
        raise ValueError("it must be one object, in braces")
    if not isinstance(settings.get("runtimes") or {}, dict):
        raise ValueError('"runtimes" must be an object, in braces')
    return settings


def _without_repeats(pairs):
    # type: (List[Tuple[str, Any]]) -> Dict[str, Any]
    names = [name for name, _ in pairs]
    for name in names:
        if names.count(name) > 1:
            raise ValueError("{} is given twice".format(json.dumps(name)))
    return OrderedDict(pairs)


def containerd_tables(containerd, path):
    # type: (str, str) -> Tables
    """Return the settings that containerd would start with, given that file, or raise ValueError with its complaint.

    A host's Python may have no TOML parser, and only containerd knows its defaults and how it merges imports. It
    prints one setting to a line. Values stay as TOML, and the top table's name is "".
    """
    words = ["--config", path, "config", "dump"] if os.path.exists(path) else ["config", "default"]
    code, printed = attempt([containerd, *words])
    if code != 0:
        raise ValueError(printed.strip().rpartition("\n")[2])
    table = OrderedDict()  # type: Dict[str, str]
    tables = {"": table}
    for name, key, value in re.findall(r"^ *(?:\[(.+)\]|(\S+) = (.+))$", printed, re.MULTILINE):
        if name:
            table = tables.setdefault(name.replace("'", '"'), OrderedDict())
        else:
            table[key] = value
    return tables


def cri_table(tables):
    # type: (Tables) -> Optional[str]
    """Return the name of the table that holds the runtimes. It differs between containerd 1 and 2."""
    return next((name for name, table in tables.items() if "default_runtime_name" in table), None)
