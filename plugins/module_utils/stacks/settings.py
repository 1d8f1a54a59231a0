"""Writes the settings of the programs inside a generation."""

from __future__ import annotations

from pathlib import Path
from typing import Iterable

from .manifest import distributions
from .record import KERNEL_SETTINGS, PIP_SETTINGS


def write_pip_constraints(generation: Path, pins: Iterable[str]) -> None:
    """Keep a later `pip install` from swapping the chosen builds for others."""
    installed = distributions(generation)
    held = generation / "dlstack/constraints.txt"
    held.write_text("".join(f"{name}=={installed[name].version}\n" for name in pins if name in installed))
    (generation / PIP_SETTINGS).write_text(f"[install]\nconstraint = {held.as_uri()}\n")


def enable_inline_plots(generation: Path) -> None:
    """Turn plots on as the kernel starts, since Python 3.5's loses the plot of the cell that imports matplotlib."""
    settings = generation / KERNEL_SETTINGS
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text('c.IPKernelApp.matplotlib = "inline"\n')
