"""Reads nvidia_driver_module_parameters."""

from __future__ import annotations

import re
import shlex
from collections.abc import Mapping
from typing import Any

from ..model.errors import BadInput, did_you_mean, listed
from ..model.values import text, texts

VARIABLE = "nvidia_driver_module_parameters"
_MODULES = ("nvidia", "nvidia_drm", "nvidia_modeset", "nvidia_uvm", "nvidia_peermem")
# Debian's modprobe rules hand the values to a shell.
_VALUE = re.compile(r"[\w.,:;=+/ -]+", re.ASCII)


def module_parameters(given: Any) -> dict[str, str]:
    """Return by module the parameters, as they follow `options MODULE` in modprobe.d.

    `given` is a mapping or NAME=VALUE words. A name may start with its module, as on the kernel's command line.
    """
    by_module: dict[str, list[str]] = {}
    for typed, value in _as_mapping(given).items():
        module, _, name = typed.rpartition(".")
        module = module.replace("-", "_") or "nvidia"
        if module not in _MODULES:
            hint = did_you_mean(module, _MODULES) or f" Its modules are {listed(_MODULES)}."
            raise BadInput(f"In {VARIABLE}, {module!r} is not a module of NVIDIA's driver.{hint}")
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise BadInput(f"In {VARIABLE}, {typed!r} is not the name of a parameter.")
        word = _word(value, f"{typed} in {VARIABLE}")
        by_module.setdefault(module, []).append(f"{name}={word}")
    return {module: " ".join(sorted(words)) for module, words in sorted(by_module.items())}


def _as_mapping(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return {str(name): value for name, value in given.items()}
    try:
        words = [word for item in texts(given, VARIABLE) for word in shlex.split(item)]
    except ValueError as error:
        raise BadInput(f"{VARIABLE} cannot be read: {error}.") from None
    for word in words:
        if "=" not in word:
            raise BadInput(f"{VARIABLE} takes NAME=VALUE, such as NVreg_EnableGpuFirmware=0, and not {word!r}.")
    return dict(word.split("=", 1) for word in words)


def _word(value: Any, where: str) -> str:
    typed = str(int(value)) if isinstance(value, bool) else text(value, where)
    if not _VALUE.fullmatch(typed):
        raise BadInput(f"{where} must be letters, digits, spaces and . , : ; = + / - alone, not {typed!r}.")
    return f'"{typed}"' if " " in typed or ";" in typed else typed
