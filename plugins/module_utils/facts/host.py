"""The probe's facts, and with them all that the doctor reads."""

import getpass
import os
import shutil

from .apt import apt
from .environment import environment, library_path
from .kernel import driver
from .probe import probe
from .toolkits import toolkits
from .tools import paths

MYPY = False
if MYPY:
    from typing import Any, Dict, List


def free_bytes(folders):
    # type: (List[str]) -> Dict[str, int]
    """One folder for each file system that can be written to."""
    by_device = {os.stat(folder).st_dev: folder for folder in folders[::-1] if os.path.isdir(folder)}
    writable = (folder for folder in by_device.values() if not os.statvfs(folder).f_flag & os.ST_RDONLY)
    return {folder: shutil.disk_usage(folder).free for folder in writable}


def identity():
    # type: () -> Dict[str, str]
    """What a report must leave out."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):
        user = ""
    return {"user": user, "home": os.path.expanduser("~"), "hostname": os.uname().nodename}


def survey(python, inside, home="", root="/"):
    # type: (str, str, str, str) -> Dict[str, Any]
    """`python` is the one to examine, or "" for the first on PATH; `inside` is the source of inside.py."""
    facts = probe(home, root, system=True)
    examined = environment(python, inside, on_gpu=bool(facts["smi"] and facts["smi"]["gpus"]))
    return dict(
        facts,
        container=bool(paths(root, ".dockerenv", "run/.containerenv")) or "KUBERNETES_SERVICE_HOST" in os.environ,
        driver=driver(root, has_gpu=bool(facts["pci"] or facts["module"]["version"])),
        apt=apt(root),
        toolkits=toolkits(root, (examined or {}).get("prefix")),
        python=examined,
        library_path=library_path(),
        visible_devices=os.environ.get("CUDA_VISIBLE_DEVICES"),
        free_bytes=free_bytes([root, os.environ.get("TMPDIR", "/tmp"), os.path.expanduser("~")]),
        identity=identity(),
    )
