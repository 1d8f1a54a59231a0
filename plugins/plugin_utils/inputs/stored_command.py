"""Reads and rewrites the command that a stack's record holds, as this release or an earlier one wrote it."""

from __future__ import annotations

import argparse
import shlex
from collections.abc import Mapping
from typing import Any, NoReturn

from ..model.errors import DlstackError

_TAKE_A_VALUE = ("profile", "os", "driver", "files", "name", "source", "from", "lock", "bundle", "as-of", "smoke")
_REPEATED = ("catalog", "gpu", "system", "system-source", "with", "conda", "import", "without")
_SWITCHES = {"skip_stacks": "--no-stack", "force": "--force", "port": "--port", "adopt": "--adopt"}
_SWITCHES |= {"desktop": "--desktop", "shared": "--shared"}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(message)


def variables_of(command: str) -> dict[str, Any]:
    """Return the variables that a stored `dlstack run ...` sets."""
    parser = _Parser(add_help=False, allow_abbrev=False)
    for flag in _TAKE_A_VALUE:
        parser.add_argument(f"--{flag}")
    for flag in _REPEATED:
        parser.add_argument(f"--{flag}", action="append")
    parser.add_argument("-r", dest="requirements", action="append")
    for name, flag in _SWITCHES.items():
        parser.add_argument(flag, dest=name, action="store_true")
    parser.add_argument("specs", nargs="*")
    try:
        _program, _verb, *arguments = shlex.split(command)
        given = vars(parser.parse_intermixed_args(arguments))
    except ValueError as error:
        raise DlstackError(f"Cannot repeat `{command}`: {error}") from None
    return {f"dlstack_{name}": value for name, value in given.items() if value}


def command_of(variables: Mapping[str, Any]) -> str:
    """Return the command that `variables_of` would read these from."""
    given = {name.removeprefix("dlstack_"): value for name, value in variables.items()}
    words = ["dlstack", "run"]
    for name, value in given.items():
        if name in _SWITCHES:
            words.append(_SWITCHES[name])
        elif name != "specs":
            flag = "-r" if name == "requirements" else f"--{name.replace('_', '-')}"
            words += [word for own in ([value] if isinstance(value, str) else value) for word in (flag, own)]
    return shlex.join([*words, *given.get("specs", ())])
