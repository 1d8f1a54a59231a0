"""The errors that users are meant to read. Anything else that is raised is a bug."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class DlstackError(Exception):
    """A step that could not be done."""

    exit_code = 1

    def as_json(self) -> dict[str, Any]:
        return {"exit_code": self.exit_code, "message": str(self)}


class BadInput(DlstackError):
    """A flag, variable or file that cannot be understood."""

    exit_code = 2


class Refusal(DlstackError):
    """A well-formed request that nothing satisfies."""

    exit_code = 3

    def __init__(self, message: str, rules: Sequence[str] = (), suggestions: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.rules = list(rules)
        self.suggestions = list(suggestions)

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "rules": self.rules, "suggestions": self.suggestions}


class Unavailable(DlstackError):
    """A source cannot be reached, or lacks what the catalog says it has. Another source may serve."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class LicenceNeeded(BadInput):
    """A licence has not been accepted. The wrapper can show its terms, ask, and run again."""

    def __init__(self, terms: str) -> None:
        super().__init__(f"{terms} To accept it, add --accept-eula.")
        self.terms = terms

    def as_json(self) -> dict[str, Any]:
        return {**super().as_json(), "licence": self.terms}


def no_such_stack(name: str, home: str, installed: Iterable[str]) -> BadInput:
    hint = did_you_mean(name, installed) or f" Its stacks: {listed(installed)}."
    return BadInput(f"There is no stack {name!r} in {home}.{hint}")


def not_your_stack(name: str, is_an_overlay: bool) -> BadInput:
    """Return the error for a command that would change an overlay or a shared stack as if it were the user's stack."""
    if is_an_overlay:
        return BadInput(
            f"{name} is an overlay. To change its packages: dlstack overlay {name} --with REQUIREMENT, or --without "
            "NAME. To change a shared stack of that name, an administrator adds --shared."
        )
    return BadInput(
        f"{name} is a shared stack. For packages of your own on top of it: dlstack overlay {name}\n"
        "To change it for every user, an administrator adds --shared."
    )


def error_json(error: Exception) -> dict[str, Any]:
    """Return any error's JSON form. One that is not ours, such as a full disk, is a step that could not be done."""
    if isinstance(error, DlstackError):
        return error.as_json()
    from ...module_utils.common.causes import explained

    return DlstackError(explained(str(error)) or str(error)).as_json()


def explain(error: dict[str, Any]) -> str:
    """Return an error's JSON form as text, with its suggestions."""
    lines = [error["message"]]
    if error.get("suggestions"):
        lines += ["", "Nearest requests that work:"]
        for suggestion in error["suggestions"]:
            lines += [f"  {suggestion['reason']}", f"    {suggestion['command']}"]
    return printable("\n".join(lines))


def printable(text: str) -> str:
    """Return text from a user's file or another program with its control characters spelt out, for a terminal."""
    return _CONTROL.sub(lambda control: f"\\x{ord(control[0]):02x}", re.sub(r"\r$", "", text, flags=re.M))


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """Return a sentence, led by a space, that names the closest choices, or nothing when none is close."""
    import difflib  # Every command loads this module, and few meet a slip.

    by_lower_case = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(typed.lower(), by_lower_case, n=3)
    return f" Did you mean {listed([by_lower_case[match] for match in close], 'or')}?" if close else ""


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = list(items) or ["none"]
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last
