"""Writes the ways into a generation that other tools expect: bin/activate, and a bin/python that needs no launcher."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from ..facts.places import ACTIVATE
from .manifest import site_packages
from .python_hook import hook_for

_ACTIVATE = """\
# Source this file from sh, bash or zsh to enter the stack, and type `deactivate` to leave it.
if [ "$(command -v deactivate)" = deactivate ]; then deactivate; fi
deactivate() {{
    for dlstack_name in {variables} PS1; do
        if eval "[ -n \\"\\${{dlstack_old_$dlstack_name+set}}\\" ]"; then
            eval "$dlstack_name=\\$dlstack_old_$dlstack_name"
            [ $dlstack_name = PS1 ] || export "$dlstack_name"
        else
            unset "$dlstack_name"
        fi
        unset "dlstack_old_$dlstack_name"
    done
    for dlstack_name in ${{dlstack_held:-}} ${{dlstack_held_overlay:-}}; do eval "exec $dlstack_name<&-"; done
    unset dlstack_name dlstack_held dlstack_held_overlay
    unset -f deactivate
    hash -r 2>/dev/null || true
}}
for dlstack_name in {variables} PS1; do
    eval "if [ -n \\"\\${{$dlstack_name+set}}\\" ]; then dlstack_old_$dlstack_name=\\$$dlstack_name; fi"
done
unset dlstack_name
. {activate} || {{ deactivate; return 1; }}
# So the shell follows each change of the stack, and `which python` gives a path that lasts.
PATH={current}:"$PATH"
if [ -z "${{VIRTUAL_ENV_DISABLE_PROMPT:-}}" ] && [ -n "${{PS1+set}}" ]; then PS1="({name}) $PS1"; fi
hash -r 2>/dev/null || true
"""


def write_front_doors(generation: Path, is_shared: bool = False) -> list[str]:
    """Return the paths of the files. A package's own bin/activate, as conda has one, stays."""
    script = (generation / ACTIVATE).read_text(encoding="utf-8")
    files = {
        generation / "bin/activate": activate_with_a_way_out(generation, script),
        site_packages(generation) / "_dlstack_enter.py": hook_for(generation, is_shared),
        site_packages(generation) / "00-dlstack.pth": "import _dlstack_enter\n",
    }
    new = [path for path in files if not os.path.lexists(path)]
    for path in new:
        path.write_text(files[path], encoding="utf-8")
    return [os.path.relpath(path, generation) for path in new]


def activate_with_a_way_out(generation: Path, script: str) -> str:
    """Return a bin/activate, whose `deactivate` gives back each variable that the activation `script` changes."""
    changed = " ".join(re.findall(r"(?:^export |^unset |; unset |\) unset )([A-Z][A-Z_ ]*[A-Z])", script, re.MULTILINE))
    return _ACTIVATE.format(
        variables=" ".join(dict.fromkeys(changed.split())),
        activate=shlex.quote(str(generation / ACTIVATE)),
        current=shlex.quote(str(generation.with_name("current") / "bin")),
        name=generation.parent.name,
    )
