"""Writes what makes a folder an overlay: a virtual environment on a stack's link `current`, and the ways into it."""

from __future__ import annotations

import configparser
import io
import shlex
from pathlib import Path
from typing import Sequence

from ..common.changes import Changes, describe_link, describe_path
from ..common.files import write_atomically
from ..facts.files import read
from ..facts.overlays import rebuild_command
from ..facts.places import ACTIVATE, BUILT_ON, HELD, LAUNCHER, OVERLAY_RECORD, PROVIDED
from .activation import holding_script
from .front_doors import activate_with_a_way_out
from .record import PIP_SETTINGS

_LIMITS = "dlstack/limits.txt"
_NEVER_EMPTY = "pip"  # uv warns of a file with no requirement.
# uv makes the .lock.
OWN_FILES = ("pyvenv.cfg", "bin/activate", ACTIVATE, LAUNCHER, BUILT_ON, _LIMITS, OVERLAY_RECORD, ".lock")
_ENTRY = """\
dlstack_was_in=${{VIRTUAL_ENV:-}}
if [ ! -r {overlay}/{activate} ]; then
    echo {was_moved} >&2
    {leave} 1
fi
if [ ! -r {base}/{activate} ]; then
    echo {is_gone} >&2
    {leave} 1
fi
. {base}/{activate} || {leave} 1
if [ ! -x "$DLSTACK_PREFIX/bin/python{series}" ] || [ ! -r "$DLSTACK_PREFIX/{held}" ]; then
    echo {has_another_python} >&2
    {leave} 1
fi
if [ "$dlstack_was_in" != {overlay} ] && grep -qvxFf "$DLSTACK_PREFIX/{held}" {overlay}/{built_on}; then
    echo {has_another_framework} >&2
fi
unset dlstack_was_in
{hold}export VIRTUAL_ENV={overlay}
export DLSTACK_STACK={name}
export PATH={overlay}/bin:"$PATH"
# uv sees none of the stack's packages, so it is told to leave out those that must not be replaced.
export UV_CONSTRAINT={constraints}
export UV_OVERRIDE={overrides}
"""
_JUPYTER = """\
# Jupyter would look for the stack's JupyterLab in the overlay alone.
export JUPYTERLAB_DIR="$DLSTACK_PREFIX/share/jupyter/lab"
export JUPYTER_PATH="${JUPYTER_PATH:+$JUPYTER_PATH:}$DLSTACK_PREFIX/share/jupyter"
export JUPYTER_CONFIG_PATH="${JUPYTER_CONFIG_PATH:+$JUPYTER_CONFIG_PATH:}$DLSTACK_PREFIX/etc/jupyter"
"""


def write_overlay(
    overlay: Path, base: Path, series: str, limits: Sequence[str], changes: Changes, pretend: bool
) -> bool:
    """Write the files and links that differ, and return whether any did. `base` is the stack's `current`."""
    links = {overlay / f"bin/python{suffix}": base / "bin/python" for suffix in ("", "3", series)}
    wanted = {path: describe_link(target) for path, target in links.items()}
    wanted.update({overlay / name: text for name, text in _texts(overlay, base, series).items()})
    wanted[overlay / _LIMITS] = "".join(f"{line}\n" for line in [*limits, _NEVER_EMPTY])
    differing = {path: text for path, text in wanted.items() if describe_path(path) != text}
    for path, text in differing.items():
        changes.note_file(path, text)
    if pretend:
        return bool(differing)
    for folder in ("bin", f"lib/python{series}/site-packages"):
        (overlay / folder).mkdir(parents=True, exist_ok=True)
    for path, text in differing.items():
        if path in links:
            path.unlink(missing_ok=True)
            path.symlink_to(links[path])
        else:
            path.touch(0o600 if path.name == PIP_SETTINGS else 0o666)  # The user may put an index's password there.
            write_atomically(path, text.encode(errors="surrogateescape"))
    (overlay / LAUNCHER).chmod(0o755)
    return bool(differing)


def _texts(overlay: Path, base: Path, series: str) -> dict[str, str]:
    activate = f"# Source this file to enter the overlay.\n{_entry(overlay, base, series, 'return')}"
    return {
        "pyvenv.cfg": f"home = {base}/bin\ninclude-system-site-packages = true\nversion = {series}\n",
        PIP_SETTINGS: _pip_settings(overlay / PIP_SETTINGS, _constraints(overlay, base)),
        ACTIVATE: activate,
        LAUNCHER: f'#!/bin/sh\n# Runs a command in the overlay.\n{_entry(overlay, base, series, "exit")}exec "$@"\n',
        "bin/activate": activate_with_a_way_out(overlay, f"{read(str(base), ACTIVATE)}\n{activate}"),
    }


def _entry(overlay: Path, base: Path, series: str, leave: str) -> str:
    name, stack = overlay.parent.name, base.parent.name

    def rebuild(why: str, onto: str = stack) -> str:
        how = rebuild_command(onto, name)
        return shlex.quote(f"The overlay {name} needs rebuilding: {why}. This keeps your packages: {how}")

    script = _ENTRY.format(
        base=shlex.quote(str(base)),
        overlay=shlex.quote(str(overlay)),
        name=name,
        series=series,
        leave=leave,
        activate=ACTIVATE,
        held=HELD,
        built_on=BUILT_ON,
        hold=holding_script(overlay, "dlstack_held_overlay"),
        constraints=shlex.quote(" ".join(_constraints(overlay, base))),
        overrides=shlex.quote((base / PROVIDED).as_uri()),
        was_moved=rebuild("it was moved"),
        is_gone=rebuild(f"its stack {stack} is gone", onto="STACK"),
        has_another_python=rebuild(f"its stack no longer has Python {series}"),
        has_another_framework=rebuild("its stack's framework or CUDA has changed"),
    )
    return script + (_JUPYTER if (base / "share/jupyter/lab").is_dir() else "")


def _constraints(overlay: Path, base: Path) -> list[str]:
    return [(base / HELD).as_uri(), (overlay / _LIMITS).as_uri()]


def _pip_settings(file: Path, constraints: list[str]) -> str:
    """Return the settings that hold pip to the stack, with whatever else the user has set there."""
    settings = configparser.RawConfigParser()
    settings.read_string(read(str(file)), str(file))
    others = settings.get("install", "constraint", fallback="").split()
    if set(constraints) <= set(others):
        return describe_path(file) or ""
    others = [other for other in others if not other.endswith((HELD, _LIMITS))]
    settings.read_dict({"install": {"constraint": " ".join([*constraints, *others])}})
    text = io.StringIO()
    settings.write(text)
    return text.getvalue()
