"""Writes the ways into a generation that other tools expect: bin/activate, and a bin/python that needs no launcher."""

from __future__ import annotations

import os
import re
import shlex
from pathlib import Path

from ..facts.places import ACTIVATE
from .manifest import site_packages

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
    if [ -n "${{dlstack_held:-}}" ]; then eval "exec $dlstack_held<&-"; fi
    unset dlstack_name dlstack_held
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
# It runs under Python 3.5 too.
_HOOK = '''\
"""Starts Python again in the stack's environment, if an editor or cron has started it without.

The loader reads LD_LIBRARY_PATH only as a process starts.
"""
import os
import sys

PREFIX = {prefix!a}
# The launcher clears these, but whoever starts this Python directly means them for it.
KEPT = ("PYTHONPATH", "VIRTUAL_ENV", "MPLBACKEND")


def enter():
    if os.environ.pop("DLSTACK_ENTERED", None) == str(os.getpid()):
        return
    python, folder = PREFIX + "/bin/python", os.path.dirname(sys.executable)
    is_a_venv = sys.prefix != sys.base_prefix
    if os.environ.get("DLSTACK_PREFIX") == PREFIX and (is_a_venv or folder == PREFIX + "/bin"):
        return
    try:
        if not (os.path.samefile("/proc/self/exe", python) and os.path.exists(PREFIX + "/{activate}")):
            return  # Another program has Python built in, or the stack was moved.
        with open("/proc/self/cmdline", "rb") as file:
            arguments = file.read().split(b"\\0")[1:-1]
    except OSError:
        return
    kept = [name for name in KEPT if name in os.environ]
    script = '. "$0" || exit; '
    script += "".join('export %s="$1"; shift; ' % name for name in kept)
    script += 'PATH="${{1%/*}}:$PATH"; exec "$@"' if is_a_venv else 'exec "$@"'
    words = [os.environ[name] for name in kept] + [sys.executable if is_a_venv else python] + arguments
    os.environ["DLSTACK_ENTERED"] = str(os.getpid())
    os.execv("/bin/sh", ["sh", "-c", script, PREFIX + "/{activate}"] + words)


enter()
'''


def write_front_doors(generation: Path) -> list[str]:
    """Return the paths of the files. A package's own bin/activate, as conda has one, stays."""
    script = (generation / ACTIVATE).read_text(encoding="utf-8")
    changed = " ".join(re.findall(r"(?:^export |^unset |; unset |\) unset )([A-Z][A-Z_ ]*[A-Z])", script, re.MULTILINE))
    files = {
        generation / "bin/activate": _ACTIVATE.format(
            variables=" ".join(dict.fromkeys(changed.split())),
            activate=shlex.quote(str(generation / ACTIVATE)),
            current=shlex.quote(str(generation.with_name("current") / "bin")),
            name=generation.parent.name,
        ),
        site_packages(generation) / "_dlstack_enter.py": _HOOK.format(prefix=str(generation), activate=ACTIVATE),
        site_packages(generation) / "00-dlstack.pth": "import _dlstack_enter\n",
    }
    new = [path for path in files if not os.path.lexists(path)]
    for path in new:
        path.write_text(files[path], encoding="utf-8")
    return [os.path.relpath(path, generation) for path in new]
