"""The probe's facts, and with them all that the doctor reads."""

import os

from .apt import apt_state
from .disks import free_bytes_where_writable
from .driver import driver_details
from .identity import identity as identity
from .probe import probe
from .python_environment import environment, library_path
from .toolkits import all_toolkits

MYPY = False
if MYPY:
    from typing import Any, Dict


def survey(python, inside, home="", root="/"):
    # type: (str, str, str, str) -> Dict[str, Any]
    """`python` is the one to examine, or "" for the first on PATH; `inside` is the source of inside.py."""
    facts = probe(home, root, system=True)
    examined = environment(python, inside, on_gpu=bool(facts["smi"] and facts["smi"]["gpus"]))
    return dict(
        facts,
        container=facts["system"]["container"],
        driver=driver_details(root, has_gpu=bool(facts["pci"] or facts["module"]["version"])),
        apt=apt_state(root),
        toolkits=all_toolkits(root, (examined or {}).get("prefix")),
        python=examined,
        library_path=library_path(),
        visible_devices=os.environ.get("CUDA_VISIBLE_DEVICES"),
        free_bytes=free_bytes_where_writable([root, os.environ.get("TMPDIR", "/tmp"), os.path.expanduser("~")]),
        identity=identity(),
    )
