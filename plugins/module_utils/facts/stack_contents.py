"""Reads what an export needs to know of one stack."""

import os
import re

from .files import find
from .operating_system import glibc
from .places import absolute_home
from .stacks import stack_records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict


def stack_contents(home, name):
    # type: (str, str) -> Dict[str, Any]
    """Return the stack's record, and by name the version of each package that is in it now."""
    home = absolute_home(home)
    records, generation = stack_records(home), os.path.join(home, "stacks", name, "current")
    python = [_stem(path).split("-") for path in find(generation, "lib/python3.*/site-packages/*-*.*-info")]
    conda = [_stem(path).rsplit("-", 2) for path in find(generation, "conda-meta/*-*-*.json")]
    return {
        "home": home,
        "names": sorted(records),
        "record": records.get(name),
        "glibc": glibc(),
        "distributions": {re.sub(r"[_.]+", "-", parts[0]).lower(): parts[1] for parts in python},
        "conda": {parts[0]: parts[1] for parts in conda},
    }


def _stem(path):
    # type: (str) -> str
    return os.path.splitext(os.path.basename(path))[0]
