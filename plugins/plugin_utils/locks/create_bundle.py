"""Downloads all that a lock names, and what a host needs in order to install it, into a bundle."""

from __future__ import annotations

import os
import shutil
import tarfile
from collections.abc import Callable
from pathlib import Path

from ...module_utils.common.hashes import sha256_of
from ...module_utils.common.scratch import scratch_folder
from ...module_utils.stacks.cache import Cache
from ...module_utils.stacks.extensions import source_key
from ...module_utils.stacks.host_tools import HostTools
from ...module_utils.stacks.install_conda import cache_conda_packages
from ...module_utils.stacks.install_toolkit import fetch_runfiles
from ...module_utils.stacks.install_wheels import WheelInstaller
from ..catalog.lookup import links_to_driver
from ..inputs.lock_file import NAME, dump
from ..model.catalog import Catalog
from ..model.errors import DlstackError
from ..model.lock import Lock, LockedStack, packages_of
from ..model.stack import Wheel
from ..resolver import source_trees
from ..resolver.addresses import with_addresses
from ..resolver.private_python import python_archive
from ..resolver.tools import ControllerTools
from .bundle import COMPLETE, ROOT
from .self_bundle import add_dlstack_itself


def pack(lock: Lock, catalog: Catalog, output: Path, show_step: Callable[[str], None], wrapper: Path | None) -> None:
    """Write the bundle, which appears whole or not at all. `wrapper` is the folder of the dlstack command to add."""
    with scratch_folder(output.parent, hidden=True) as work:
        folder = work / ROOT
        folder.mkdir()
        tools = ControllerTools(Cache(str(folder)))
        show_step("Fetch the installers")
        tools.host_tools(driver_stub=any(links_to_driver(stack["versions"], catalog) for stack in lock.stacks.values()))
        tools.archive.keep("tools/python", python_archive(tools))
        tools.archive.keep("tools/uv", Path(tools.linux_uv))
        if tools.ca_bundle:
            shutil.copytree(Path(tools.ca_bundle).parent, work / "tools")
        host_tools = HostTools(work, tools.for_host(local=True), tools.archive, work)
        for name, stack in lock.stacks.items():
            show_step(f"Download the packages of {name}")
            _download(stack, tools, host_tools)
        if wrapper:
            add_dlstack_itself(folder, wrapper, tools)
        show_step("Write the bundle")
        (folder / NAME).write_text(dump(lock.content), encoding="utf-8")
        _write(folder, work / "packed")
        os.replace(work / "packed", output)


def _download(stack: LockedStack, tools: ControllerTools, host_tools: HostTools) -> None:
    # Source packages are built now, under the stack's own Python, as the host could not fetch their build tools.
    prefix = Path(tools.interpreter(stack["recipe"]["python"])).parents[1]
    cache_conda_packages(host_tools.scratch, stack["conda"], host_tools)
    WheelInstaller(prefix, with_addresses(packages_of(stack), stack["recipe"], tools), host_tools).fill_cache()
    fetch_runfiles(stack["recipe"]["runfiles"], host_tools)
    # An extension is built on the host, for its GPUs, with the compilers and tools that the bundle holds.
    for row in (row for row in stack["wheels"] if "extension" in row and "path" not in row):
        tools.archive.keep(source_key(row), _source_archive(row, stack, tools, host_tools.scratch))


def _source_archive(row: Wheel, stack: LockedStack, tools: ControllerTools, work: Path) -> Path:
    if "url" in row:
        path = source_trees.from_url(row["url"], tools, work, whole=True).path
    else:
        python, options = stack["recipe"]["python"], stack["index_options"]
        path = source_trees.from_index(row["name"], row["version"], python, options, tools, work).path
    if path.is_file():
        if sha256_of(path) not in row["sha256"]:
            raise DlstackError(f"The source of {row['name']} {row['version']} does not have the lock's sha256.")
        return path
    archive = work / f"{row['name']}-{row['version']}.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(path, row["name"], filter=lambda entry: None if Path(entry.name).name == ".git" else entry)
    return archive


def _write(folder: Path, packed: Path) -> None:
    """Write the tar file: the lock first, so that it is quick to read, and the mark of completeness last."""

    def anonymous(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        entry.mode = 0o755 if entry.mode & 0o100 else 0o644
        return entry

    rest = sorted(path.name for path in folder.iterdir() if path.name != NAME)
    (folder / COMPLETE).touch()
    with tarfile.open(packed, "w", dereference=True) as tar:
        for name in (NAME, *rest, COMPLETE):
            tar.add(folder / name, f"{ROOT}/{name}", filter=anonymous)
