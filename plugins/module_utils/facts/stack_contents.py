"""Reads what an export needs to know of one stack."""

import os

from .files import find
from .operating_system import glibc
from .overlays import read_overlay
from .places import SHARED_HOME, absolute_home
from .python_packages import name_and_version
from .stacks import stack_records

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict


def stack_contents(home, name):
    # type: (str, str) -> Dict[str, Any]
    """Return the stack's record, and by name the version of each package that is in it now.

    A name that the home has no stack of may be an overlay's, which stands for its stack here, or a shared stack's.
    """
    home, overlay = absolute_home(home), None
    if name not in stack_records(home):
        overlay = read_overlay(home, name)
        if overlay:
            home, name = overlay["home"], overlay["stack"]
        elif name in stack_records(SHARED_HOME):
            home = SHARED_HOME
    records, generation = stack_records(home), os.path.join(home, "stacks", name, "current")
    conda = [os.path.basename(path).rsplit("-", 2) for path in find(generation, "conda-meta/*-*-*.json")]
    return {
        "home": home,
        "names": sorted(records),
        "record": records.get(name),
        "overlay": overlay,
        "glibc": glibc(),
        "distributions": dict(map(name_and_version, find(generation, "lib/python3.*/site-packages/*-*.*-info"))),
        "conda": {parts[0]: parts[1] for parts in conda},
    }
