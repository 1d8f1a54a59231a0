"""Reads the variables of the health check."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import Any

from ..model.errors import BadInput, did_you_mean, listed
from ..model.health import CHECKS, Settings
from ..model.values import mapping, seconds, switch, text, texts, user_path
from .stacks import stack_name


def parse_health(variable: Callable[[str], Any]) -> Settings:
    def words(name: str) -> str:
        return text(variable(name) or "", name)

    stack, python = words("health_stack"), words("health_python")
    if stack and python:
        raise BadInput("The burn takes one torch: name a stack or a Python, and not both.")
    burn = variable("dlstack_burn")
    return Settings(
        burn=None if burn in (0, "0") else seconds(burn, "dlstack_burn"),
        stack=stack and stack_name(stack),
        python=python,
        gpus=_number(variable("health_gpus"), "health_gpus", range(1000)),
        require_gpu=switch(variable("dlstack_require_gpu"), "dlstack_require_gpu"),
        ignore=_ignored(variable("health_ignore")),
        timeout=seconds(variable("dlstack_check_timeout"), "dlstack_check_timeout"),
        metrics=_metrics_file(words("dlstack_metrics")),
        address=_address(words("health_address")),
        port=_number(variable("health_port"), "health_port", range(1, 65536)),
        environment=_environment(variable("health_environment")),
    )


def _number(value: Any, where: str, allowed: range) -> int | None:
    if value in (None, ""):
        return None
    if not re.fullmatch(r"[0-9]{1,5}", str(value)) or int(value) not in allowed:
        raise BadInput(f"{where} must be a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}.")
    return int(value)


def _ignored(value: Any) -> tuple[str, ...]:
    names = tuple(name.lower() for item in texts(value, "health_ignore") for name in re.findall(r"[^,\s]+", item))
    for name in names:
        if name not in CHECKS and not re.fullmatch(r"[1-9][0-9]{0,2}", name):
            hint = did_you_mean(name, CHECKS) or f" The checks are {listed(CHECKS)}."
            raise BadInput(f"{name!r} is neither a check nor the number of an Xid error.{hint}")
    return names


def _address(typed: str) -> str:
    if not re.fullmatch(r"(\w[\w.-]*|[0-9a-fA-F]*:[0-9a-fA-F]*:[0-9a-fA-F:.]*)?", typed):
        raise BadInput(f"health_address must be a host's name or IP address, not {typed!r}.")
    return typed


def _environment(value: Any) -> tuple[tuple[str, str], ...]:
    given = mapping(value, "health_environment")
    for name in given:
        if not re.fullmatch(r"[A-Za-z_]\w*", name):
            raise BadInput(f"{name!r}, in health_environment, cannot name an environment variable.")
    return tuple((name, text(item, f"{name}, in health_environment,")) for name, item in given.items())


def _metrics_file(typed: str) -> str:
    """Return the file's real path. It is replaced whole, which must not befall a device or a link."""
    if not typed:
        return ""
    path = os.path.realpath(user_path(typed))
    folder = os.path.dirname(path)
    # /dev/stdout may lead to a plain file, such as cron's log.
    is_a_stream = typed == "-" or re.match(r"/dev/(std|fd/)|/proc/", os.path.abspath(typed))
    if is_a_stream or typed.endswith("/") or (os.path.exists(path) and not os.path.isfile(path)):
        raise BadInput(f"The metrics go to a plain file, and {typed} is none.")
    if not os.path.isdir(folder):
        raise BadInput(f"Cannot write the metrics to {typed}: there is no folder {folder}.")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise BadInput(f"Cannot write the metrics to {typed}: this user may not write to {folder}.")
    return path
