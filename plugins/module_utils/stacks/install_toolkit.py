"""Installs the toolkit from NVIDIA's runfiles into a generation, without root and without its driver."""

from __future__ import annotations

import os
import shutil
from pathlib import Path
from typing import Mapping, Sequence

from ..common.commands import Shell, StepFailed
from ..common.scratch import scratch_folder
from .host_tools import HostTools, download

_NOBODY = 65534
INSTALLER_LOG = Path("/tmp/cuda-installer.log")


def fetch_runfiles(runfiles: Sequence[Mapping[str, str]], tools: HostTools) -> list[Path]:
    """Return the runfiles, from the user's cache or else downloaded and added to it."""
    files = []
    for runfile in runfiles:
        key = f"runfiles/{runfile['sha256'][:16]}"
        kept = tools.cache.find(key)
        files.append(kept or download(runfile["url"], runfile["sha256"], tools))
        if not kept:
            tools.cache.keep(key, files[-1])
    return files


def install_toolkit(runfiles: Sequence[Path], series: str, target: Path, shell: Shell) -> None:
    """Run the installer and then its patches, which follow it in `runfiles`, and put the toolkit at `target`."""
    release = tuple(int(part) for part in series.split("."))
    # Run by root, as on Colab, it would repoint /usr/local/cuda and put cuBLAS in /usr/lib. So it runs as the
    # user `nobody`, in a folder of that user's; the toolkit finds its parts by relative paths, and is then moved.
    user = _NOBODY if os.geteuid() == 0 else None
    with scratch_folder("/var/tmp") as scratch:
        folder = str(scratch)
        toolkit = scratch / "cuda"
        installer, *patches = (shutil.copyfile(file, scratch / f"{index}.run") for index, file in enumerate(runfiles))
        if user:
            for path in (scratch, installer, *patches):
                os.chown(path, user, user)

        def run(*arguments: str | Path) -> None:
            shell.run(["sh", *arguments], scratch, user, HOME=folder, TMPDIR=folder, PERL5LIB=folder)

        if release < (9, 0):
            # Perl 5.26 no longer looks beside the script for this module.
            run(installer, "--tar", "mxvf", "./InstallUtils.pm")
        if release >= (10, 1):
            _clear_log(user or os.geteuid())
        where = f"--installpath={toolkit}" if release >= (10, 1) else f"--toolkitpath={toolkit}"
        # --override: the installer would judge the host's gcc, which the stack never uses.
        flags = ["--silent", "--toolkit", where, "--override", f"--tmpdir={scratch}"]
        run(installer, *flags)
        for patch in patches:
            run(patch, *(flags if release >= (10, 1) else ["--silent", "--accept-eula", f"--installdir={toolkit}"]))
        if not (toolkit / "bin/nvcc").exists():
            raise StepFailed("NVIDIA's installer reported no error, but left no nvcc.")
        # A copy, so that its files are the caller's own.
        shutil.copytree(toolkit, target, symlinks=True)


def _clear_log(user: int) -> None:
    """Move another user's log away from its fixed path, where it would crash the installer."""
    if os.path.lexists(INSTALLER_LOG) and INSTALLER_LOG.lstat().st_uid != user:
        try:
            INSTALLER_LOG.replace(INSTALLER_LOG.with_suffix(".old.log"))
        except PermissionError:
            raise StepFailed(f"NVIDIA's installer crashes on another user's {INSTALLER_LOG}. Delete it.") from None
