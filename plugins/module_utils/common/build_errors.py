"""Finds what went wrong in the output of a build from source, which ends with pages of its consequences."""

from __future__ import annotations

import re

# uv frames a build's output, and pip indents it.
_FRAME = re.compile(r"^[\s│├╰─▶×]*")  # noqa: RUF001
_OF_A_COMPILER = re.compile(
    r"^\S+?[:(]\d+(:\d+|\))?: (fatal |catastrophic )?error\b|"
    r"^(nvcc|ptxas|cicc|cc1\w*|\S*(gcc|g\+\+|c\+\+)) ?:? (fatal )?(error|fatal) *:|"
    r"^\S*ld: (?!warning)|undefined reference to|^Killed\b|^CMake Error|^\S*meson\.build:\d+:\d+: ERROR"
)
_EXCEPTION = re.compile(r"[\w.]*(Error|Exception|Exit)(:.*)?")
_OF_SETUPTOOLS = re.compile(r"error(: | in )(?!subprocess-exited|metadata-generation|failed-wheel|Failed to)", re.I)
_FAILED_PACKAGE = re.compile(r"Failed to (?:download and )?build\s+`([\w.-]+)(?:==|[\s│]+@[\s│]+)([^`]+)`")


def first_error(output: str) -> str | None:
    """Return the compiler's first error or, if none ran, the exception or message that stopped the build."""
    lines = [_FRAME.sub("", line).rstrip()[:600] for line in output.splitlines()]
    if found := next(filter(_OF_A_COMPILER.search, lines), None):
        return found
    for index, line in enumerate(lines):
        is_after_traceback = "Traceback (most recent call last):" in lines[:index]
        # An exception that was handled is followed by a line that says so.
        if is_after_traceback and _EXCEPTION.fullmatch(line) and not _is_handled(lines[index + 1 : index + 3]):
            return " ".join([line, *(lines[index + 1 : index + 3] if line.endswith(":") else ())]).strip()
    return next(filter(_OF_SETUPTOOLS.match, lines), None)


def _is_handled(following: list[str]) -> bool:
    return any(line.startswith("During handling of the above") for line in following)


def failed_package(output: str) -> tuple[str, str] | None:
    """Return the package that uv could not build, and its version or its URL."""
    found = _FAILED_PACKAGE.search(output)
    return (found[1], "".join(found[2].split()).replace("│", "")) if found else None
