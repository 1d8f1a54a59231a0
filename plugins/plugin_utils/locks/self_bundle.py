"""Puts dlstack itself into a bundle, for a host that has no network, no dlstack and perhaps no Python."""

from __future__ import annotations

import importlib.util
import shutil
from importlib import metadata
from pathlib import Path

from ..model.platform import PLATFORM
from ..resolver.private_python import SERIES
from ..resolver.tools import ControllerTools

_COLLECTION = Path(__file__).parents[3]
_PARTS = ("catalog", "meta", "playbooks", "plugins", "roles")
# An install from a bundle resolves nothing.
_NOT_NEEDED = ("py-rattler", "uv")


def installed_wrapper() -> Path | None:
    """Return the folder of the dlstack command that came with this collection, if one did."""
    # Only Galaxy writes this file. A command that is installed besides may be of another release.
    if (_COLLECTION / "MANIFEST.json").exists():
        return None
    spec = importlib.util.find_spec("dlstack")
    return Path(spec.origin).parent if spec and spec.origin else None


def add_dlstack_itself(bundle: Path, wrapper: Path, tools: ControllerTools) -> None:
    """Add the command, the collection, the libraries that they need, and a script that starts them."""
    site_packages = bundle / "controller/own"
    no_bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(wrapper, site_packages / "dlstack", ignore=no_bytecode)
    for part in _PARTS:
        shutil.copytree(
            _COLLECTION / part, site_packages / "ansible_collections/dlstack/gpu" / part, ignore=no_bytecode
        )

    installed = metadata.distribution("dlstack")
    dist_info = site_packages / f"dlstack-{installed.version}.dist-info"
    dist_info.mkdir()
    (dist_info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: dlstack\nVersion: {installed.version}\n")

    needs = [line for line in installed.requires or () if "extra ==" not in line and not line.startswith(_NOT_NEEDED)]
    download = [tools.interpreter(SERIES), "-m", "pip", "download", "--only-binary=:all:", "--progress-bar=off"]
    platform = f"--platform=manylinux2014_{PLATFORM.machine}"
    tools.shell.run([*download, platform, "--dest", bundle / "controller/wheels", *needs])

    shutil.copyfile(wrapper / "startup/bundled", bundle / "dlstack")
    (bundle / "dlstack").chmod(0o755)
