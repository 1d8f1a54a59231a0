"""Makes what root builds in the shared home readable and runnable by every user, and writable by none."""

from __future__ import annotations

import json
import os
import stat
from pathlib import Path
from typing import Callable, Iterator, Mapping

from ..common.commands import Shell, StepFailed, last_lines
from ..facts.places import LAUNCHER, SHARED_HOME
from .cache_folders import tools_folder
from .user_files import Contents

UMASK = 0o022
_NOBODY = 65534
_PRINT_THE_ENVIRONMENT = "import json, os; print(json.dumps(dict(os.environ)))"
# Python sets the others as it starts, for the generation that it then holds.
_OF_A_MODULE = ("DLSTACK_STACK", "CUDA_HOME", "CUDA_PATH", "CC", "CXX", "TORCH_CUDA_ARCH_LIST", "CUDAARCHS")
_HOSTS_PATH = "/usr/bin:/bin"

Modes = Mapping[Path, int]


def is_shared(home: str | Path) -> bool:
    """Tell whether this process builds for every user. A user who owns that folder has an ordinary home in it."""
    return str(home) == SHARED_HOME and os.geteuid() == 0


def open_mode(mode: int) -> int:
    """Return the permissions that let everyone read, and enter or run what the owner can, and only the owner write."""
    runs = stat.S_ISDIR(mode) or mode & stat.S_IXUSR
    return mode & 0o700 | (0o555 if runs else 0o444)


def generation_modes(generation: Path) -> Modes:
    """Return the modes that must change. A file that the administrator added may be private, and stays so."""
    wrong = tree_modes(generation)
    if not wrong:
        return {}
    contents = Contents(generation)

    def is_public(path: Path) -> bool:
        name = str(path.relative_to(generation))
        return path == generation or contents.is_installed(name) or bool({"__pycache__", "conda-meta"} & {*path.parts})

    return _differing(iter(wrong), lambda path, mode: open_mode(mode) if is_public(path) else mode & 0o755)


def tree_modes(folder: Path) -> Modes:
    """Return the modes that must change for all in a folder to be open."""
    return _differing(_tree(folder), lambda _, mode: open_mode(mode))


def home_modes(stack: Path) -> Modes:
    """Return the modes that must change around a stack's generations.

    The caches may hold a private index's pages. And whoever can read the home's lock could keep it for good.
    """
    home = stack.parents[1]
    around = [Path(os.path.realpath(home)), stack.parent, stack, home / "projects", *stack.glob(".*")]
    private = {home / "cache": 0o700, home / ".lock": 0o600}
    return {
        **_differing(iter(around), lambda _, mode: open_mode(mode)),
        **_differing(iter(private), lambda path, _: private[path]),
        **tree_modes(tools_folder(home)),
        **tree_modes(home / "python"),
        **tree_modes(home / "projects" / stack.name),
    }


def set_modes(modes: Modes) -> None:
    for path, mode in modes.items():
        path.chmod(mode)


def environment_for_others(stack: Path) -> dict[str, str]:
    """Start the stack as a user with no rights, and return the environment that it gets."""
    command = [str(stack / "current" / LAUNCHER), "python", "-c", _PRINT_THE_ENVIRONMENT]
    try:
        succeeded, output = Shell({"PATH": _HOSTS_PATH}).attempt(command, user=_NOBODY)
    except OSError as error:
        succeeded, output = False, str(error)
    if not succeeded:
        raise StepFailed(
            f"Other users cannot start {stack.name}. `namei -l {command[0]}` shows what keeps them out.\n"
            + last_lines(output)
        )
    environment: dict[str, str] = json.loads(output.rpartition("\n")[2])
    return environment


def module_settings(environment: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """Return what an environment module is to set, prepend and append. It follows the stack through `current`."""
    generation = environment["DLSTACK_PREFIX"]
    current = str(Path(generation).with_name("current"))
    lasting = {name: value.replace(generation, current) for name, value in environment.items()}
    first, _, last = lasting["PATH"].partition(f":{_HOSTS_PATH}")
    return {
        "set": {name: lasting[name] for name in _OF_A_MODULE if name in lasting},
        "prepend": {"PATH": first, "LD_LIBRARY_PATH": lasting["LD_LIBRARY_PATH"]},
        "append": {"PATH": last.lstrip(":")} if last else {},
    }


def _differing(paths: Iterator[Path], wanted: Callable[[Path, int], int]) -> Modes:
    modes = {}
    for path in paths:
        mode = path.lstat().st_mode if os.path.lexists(path) else stat.S_IFLNK
        if not stat.S_ISLNK(mode) and wanted(path, mode) != mode & 0o777:
            modes[path] = wanted(path, mode)
    return modes


def _tree(folder: Path) -> Iterator[Path]:
    yield folder
    for parent, folders, files in os.walk(folder):
        yield from (Path(parent, name) for name in (*folders, *files))
