"""Puts dlstack itself into a bundle, for a host that has no network, no dlstack and perhaps no Python."""

from __future__ import annotations

import shutil
from importlib import metadata
from pathlib import Path

from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.private_python import SERIES
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.tools import ControllerTools

from .runner.runner import COLLECTIONS

_COLLECTION = "ansible_collections/dlstack/gpu"
_PARTS = ("catalog", "meta", "playbooks", "plugins", "roles")
# An install from a bundle resolves nothing.
_NOT_NEEDED = ("py-rattler", "uv")


def add_dlstack_itself(bundle: Path, tools: ControllerTools) -> None:
    own, no_bytecode = bundle / "controller/own", shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(__file__).parent, own / "dlstack", ignore=no_bytecode)
    for part in _PARTS:
        shutil.copytree(COLLECTIONS / _COLLECTION / part, own / _COLLECTION / part, ignore=no_bytecode)
    installed = metadata.distribution("dlstack")
    (info := own / f"dlstack-{installed.version}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: dlstack\nVersion: {installed.version}\n")
    needs = [line for line in installed.requires or () if "extra ==" not in line and not line.startswith(_NOT_NEEDED)]
    download = [tools.interpreter(SERIES), "-m", "pip", "download", "--only-binary=:all:", "--progress-bar=off"]
    tools.shell.run([*download, "--platform=manylinux2014_x86_64", "--dest", bundle / "controller/wheels", *needs])
    shutil.copyfile(Path(__file__).with_name("startup") / "bundled", bundle / "dlstack")
    (bundle / "dlstack").chmod(0o755)
