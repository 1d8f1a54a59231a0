"""Writes a bundle: a lock, its packages, the installers and, where it can be had, dlstack itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...module_utils.common.causes import explained
from ...module_utils.common.commands import StepFailed
from ..catalog.load import catalog_paths, load_catalog
from ..inputs.lock_file import read_bundled_lock, read_lock
from ..locks.bundle import ROOT
from ..locks.create_bundle import pack
from ..locks.self_bundle import installed_wrapper
from ..model.errors import DlstackError
from .lock import require_folder_of

_WITHOUT_DLSTACK = (
    "dlstack itself is not in the bundle: this collection did not come with the dlstack command, as one from Galaxy "
    "does not. Install the bundle from a machine that has the collection, or pack it with `dlstack bundle`."
)


@dataclass(frozen=True)
class BundleReport:
    stacks: list[str]
    folder: str  # the one folder in the tar file
    has_dlstack: bool
    notices: list[str]  # about what it lacks


def write_bundle(
    lock_path: Path, output: Path, catalogs: Sequence[str], show_step: Callable[[str], None], check: bool = False
) -> BundleReport:
    """Pack the lock into `output`. With `check`, only read the input and say what the bundle would hold."""
    lock = read_lock(lock_path)
    catalog = load_catalog(catalog_paths(list(catalogs)))
    require_folder_of(output)
    if output.exists():
        read_bundled_lock(output)  # It raises for any other file, so that only a bundle is overwritten.
    wrapper = installed_wrapper()
    if not check:
        try:
            pack(lock, catalog, output.absolute(), show_step, wrapper)
        except StepFailed as error:
            raise DlstackError(explained(error.output, str(error)) or str(error)) from None
    notices = []
    if layers := lock.content["system"]:
        notices.append(f"The lock's system layers are not in it: {', '.join(layers)}.")
    if not wrapper:
        notices.append(_WITHOUT_DLSTACK)
    return BundleReport(list(lock.stacks), ROOT, bool(wrapper), notices)
