"""Reads what the stack's Python packages have installed."""

import csv
import glob
import os
import re
import sysconfig

MYPY = False
if MYPY:
    from typing import List, Optional

PACKAGES = sysconfig.get_paths()["purelib"]


def canonical(name):
    # type: (str) -> str
    return re.sub(r"[-_.]+", "-", name).lower()


def files_of(package):
    # type: (str) -> Optional[List[str]]
    """Return the paths that a package lists, or None if it is not installed."""
    for info in glob.glob(os.path.join(glob.escape(PACKAGES), "*.dist-info")):
        if canonical(os.path.basename(info).split("-")[0]) == package:
            with open(os.path.join(info, "RECORD"), encoding="utf-8", newline="") as record:
                return [row[0] for row in csv.reader(record) if row]
    return None
