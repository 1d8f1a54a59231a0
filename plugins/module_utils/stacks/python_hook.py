"""The module that a generation's Python imports from a .pth file as it starts. It runs under Python 3.5 too."""

from __future__ import annotations

from pathlib import Path

from ..facts.places import ACTIVATE, OVERLAY_RECORD

_HOOK = '''\
"""Starts Python again in the stack's environment, if an editor or cron has started it without, and takes up an overlay.

The loader reads LD_LIBRARY_PATH only as a process starts.
"""
import os
import sys

PREFIX = {prefix!a}
# The launcher clears these, but whoever starts this Python directly means them for it.
KEPT = ("PYTHONPATH", "VIRTUAL_ENV", "MPLBACKEND")


def arguments():
    with open("/proc/self/cmdline", "rb") as file:
        return file.read().split(b"\\0")[1:-1]


def restart(activate, command, words, kept):
    kept = [name for name in kept if name in os.environ]
    script = '. "$0" || exit; ' + "".join('export %s="$1"; shift; ' % name for name in kept) + command
    os.environ["DLSTACK_ENTERED"] = str(os.getpid())
    os.execv("/bin/sh", ["sh", "-c", script, activate] + [os.environ[name] for name in kept] + words)


def enter():
    if os.environ.pop("DLSTACK_ENTERED", None) == str(os.getpid()):
        return
    python, folder = PREFIX + "/bin/python", os.path.dirname(sys.executable)
    is_a_venv = sys.prefix != sys.base_prefix
    overlay = is_a_venv and is_an_overlay(sys.prefix)
    if os.environ.get("DLSTACK_PREFIX") == PREFIX and (is_a_venv or folder == PREFIX + "/bin") and not overlay:
        return
    try:
        if not (os.path.samefile("/proc/self/exe", python) and os.path.exists(PREFIX + "/{activate}")):
            return  # Another program has Python built in, or the stack was moved.
        words = arguments()
    except OSError:
        return
    if overlay:
        return enter_overlay(sys.prefix, words)
    command = 'PATH="${{1%/*}}:$PATH"; exec "$@"' if is_a_venv else 'exec "$@"'
    restart(PREFIX + "/{activate}", command, [sys.executable if is_a_venv else python] + words, KEPT)


def is_an_overlay(folder):
    """Tell whether the folder is an overlay of this very stack."""
    try:
        python = os.readlink(folder + "/bin/python")
    except OSError:
        return False
    return python == os.path.dirname(PREFIX) + "/current/bin/python" and os.path.exists(folder + "/{overlay_record}")


def enter_overlay(overlay, words):
    """An overlay's Python reads through the link `current`, which may move. So the job's own generation takes over."""
    python = os.environ.get("DLSTACK_PREFIX", "") + "/bin/python"
    if os.environ.get("VIRTUAL_ENV") == overlay and python.startswith(os.path.dirname(PREFIX) + "/"):
        os.execv(python, [python] + words)
    kept = [name for name in KEPT if name != "VIRTUAL_ENV"]
    restart(overlay + "/{activate}", 'exec "$DLSTACK_PREFIX/bin/python" "$@"', words, kept)


def take_up(overlay):
    """Become the overlay's Python. So the stack's own scripts, pip among them, work in the overlay too."""
    import site

    own = "%s/lib/python%d.%d/site-packages" % ((overlay,) + sys.version_info[:2])
    sys.prefix = sys.exec_prefix = overlay
    sys.executable = overlay + "/bin/python"
    sys.modules.pop("sysconfig", None)  # An old Python has loaded it by now, and it keeps the prefix that it saw.
    site.PREFIXES.insert(0, overlay)
    before = list(sys.path)
    site.addsitedir(own)
    place = before.index(os.path.dirname(__file__))
    sys.path[:] = before[:place] + [folder for folder in sys.path if folder not in before] + before[place:]


enter()
if sys.prefix == sys.base_prefix and "VIRTUAL_ENV" in os.environ and is_an_overlay(os.environ["VIRTUAL_ENV"]):
    take_up(os.environ["VIRTUAL_ENV"])
'''
_FOR_A_SHARED_STACK = '''

def point_to_overlay():
    """pip's own advice, to add --user, does not work in a stack."""
    words = [os.path.basename(word).partition(b"=")[0] for word in arguments()]
    is_pip = any(word.rstrip(b"0123456789.") in (b"pip", b"-mpip") for word in words[:3])
    elsewhere = {{b"--target", b"-t", b"--prefix", b"--root", b"--python", b"--dry-run"}}
    if is_pip and {{b"install", b"uninstall"}} & set(words) and not elsewhere & set(words):
        import atexit

        atexit.register(sys.stderr.write, {advice!a})


if sys.prefix == sys.base_prefix and not os.access(PREFIX, os.W_OK) and os.path.exists("/proc/self/cmdline"):
    point_to_overlay()
'''


def hook_for(generation: Path, is_shared: bool) -> str:
    hook = _HOOK.format(prefix=str(generation), activate=ACTIVATE, overlay_record=OVERLAY_RECORD)
    if not is_shared:
        return hook
    name = generation.parent.name
    advice = f"{name} is shared, and pip cannot change it. For packages of your own: dlstack overlay {name}\n"
    return hook + _FOR_A_SHARED_STACK.format(advice=advice)
