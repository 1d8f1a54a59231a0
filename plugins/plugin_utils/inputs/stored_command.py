"""Reads the command that a stack's record holds, as arguments.py wrote it in this release or an earlier one."""

from __future__ import annotations

import argparse
import shlex
from typing import Any, NoReturn

from ..model.errors import DlstackError

_TAKE_A_VALUE = ("profile", "os", "driver", "files", "name", "source", "from", "lock", "bundle", "as-of", "smoke")
_REPEATED = ("catalog", "gpu", "system", "system-source", "with", "conda", "import")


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
    parser.add_argument("--no-stack", dest="skip_stacks", action="store_true")
    parser.add_argument("--force", action="store_true")
    parser.add_argument("--port", action="store_true")
    parser.add_argument("specs", nargs="*")
    try:
        _program, _verb, *arguments = shlex.split(command)
        given = vars(parser.parse_intermixed_args(arguments))
    except ValueError as error:
        raise DlstackError(f"Cannot repeat `{command}`: {error}") from None
    return {f"dlstack_{name}": value for name, value in given.items() if value}
