"""Puts a runfile's toolkit, or a tarball's library, in a folder of its own. The folder appears whole or not at all."""

from __future__ import annotations

import contextlib
import shutil
from pathlib import Path
from typing import Iterator, Sequence

from ..common.commands import Shell, StepFailed
from ..stacks.install_toolkit import install_toolkit


def unpack_toolkit(runfiles: Sequence[Path], series: str, home: Path, shell: Shell) -> None:
    """Run CUDA's installer and then its patches, which follow it in `runfiles`."""
    with _replacing(home) as new:
        install_toolkit(runfiles, series, new, shell)


def unpack_library(tarball: Path, header: str, home: Path, shell: Shell) -> None:
    """Unpack a tarball so that `home` has include/ and lib/, whatever NVIDIA's layout was."""
    with _replacing(home) as new:
        unpacked = new.with_name("unpacked")
        unpacked.mkdir()
        # Older tars do not know Zstandard by themselves.
        unzip = ["--use-compress-program=zstd"] if tarball.suffix == ".zst" else []
        shell.run(["tar", "-xf", tarball, *unzip, "--no-same-owner", "--no-same-permissions", "-C", unpacked])
        top = next((path.parents[1] for path in unpacked.glob(f"*/include/{header}")), None)
        if not top:
            raise StepFailed(f"{tarball.name} holds no include/{header}. Is it NVIDIA's archive for Linux?")
        if not (top / "lib").exists():
            (top / "lib").symlink_to("lib64")
        top.rename(new)


@contextlib.contextmanager
def _replacing(home: Path) -> Iterator[Path]:
    """Yield a path to fill, which then takes the place of `home`."""
    scratch = home.with_name(f".{home.name}.dlstack")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        yield scratch / "new"
        if home.exists():
            home.rename(scratch / "old")
        (scratch / "new").rename(home)
    finally:
        shutil.rmtree(scratch)
