"""Writes the settings of the programs inside a generation."""

from __future__ import annotations

from pathlib import Path
from typing import Iterable

from .integrity import distributions


def write_pip_constraints(generation: Path, pins: Iterable[str]) -> None:
    """Keep a later `pip install` from swapping the chosen builds for others."""
    installed = distributions(generation)
    held = generation / "dlstack/constraints.txt"
    held.write_text("".join(f"{name}=={installed[name].version}\n" for name in pins if name in installed))
    (generation / "pip.conf").write_text(f"[install]\nconstraint = {held.as_uri()}\n")


def enable_inline_plots(generation: Path) -> None:
    """Turn plots on as the kernel starts, since Python 3.5's loses the plot of the cell that imports matplotlib."""
    settings = generation / "etc/ipython/ipython_kernel_config.py"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text('c.IPKernelApp.matplotlib = "inline"\n')
