"""Words a stack's wheels for pip: as lines of a requirements file, or as commands."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable

from ....module_utils.stacks.compilers import LINK_PLAINLY
from ...model.stack import Wheel
from .portable import Portable


def hashes_of(row: Wheel) -> list[str]:
    return row.get("other_hashes") or [f"sha256:{digest}" for digest in row["sha256"]]


def fits_a_list(row: Wheel) -> bool:
    """pip wants hashes for all of a file's packages or for none, and builds all before it installs any."""
    return bool(hashes_of(row)) and "extension" not in row


def in_the_list(stack: Portable) -> list[Wheel]:
    return [row for row in stack.wheels if fits_a_list(row)]


def after_the_list(stack: Portable) -> list[Wheel]:
    """Return the other rows in the order to install them: what is built within the stack comes last."""
    return sorted((row for row in stack.wheels if not fits_a_list(row)), key=lambda row: "extension" in row)


def requirement(row: Wheel) -> str:
    return f"{row['name']} @ {row['url']}" if "url" in row else f"{row['name']}=={row['version']}"


def line_parts(row: Wheel) -> list[str]:
    """Return a line of a requirements file: the requirement, and then each of its options."""
    settings = (f"--config-settings={_as_an_option(setting)}" for setting in row.get("config_settings", ()))
    return [requirement(row), *(f"--hash={own}" for own in hashes_of(row)), *settings]


def lines(stack: Portable, rows: Iterable[Wheel]) -> list[str]:
    return [*stack.index_options, *(" ".join(line_parts(row)) for row in rows)]


def _as_an_option(text: str) -> str:
    """pip drops comments and expands ${NAME} before it reads quotes. An empty pair of them hides both from it."""
    return re.sub(r"(?<=\s)(?=#)|(?<=\$)(?=\{)", "''", shlex.quote(text))


def install_words(row: Wheel) -> list[str]:
    """Return the arguments of `pip install` that name one row. A folder is named from the project's top."""
    settings = [f"--config-settings={setting}" for setting in row.get("config_settings", ())]
    if "path" in row:
        return [*settings, *(["--editable"] if row.get("editable") else []), f"./{row['path']}".removesuffix("/.")]
    if row.get("editable"):
        return [*settings, "--editable", f"{row['url']}{'&' if '#' in row['url'] else '#'}egg={row['name']}"]
    # Any wheel that an index has of it was built against another framework.
    from_source = [f"--no-binary={row['name']}"] if "extension" in row and "url" not in row else []
    return [*settings, *from_source, requirement(row)]


def build_variables(stack: Portable, row: Wheel) -> dict[str, str]:
    """Return what the stack's own build of a package was given, beyond the launcher's variables."""
    variables = dict(LINK_PLAINLY) if "compiles" in row else {}
    if row.get("compiles") == "nvcc" and stack.nvcc:
        variables |= {"FORCE_CUDA": "1", "TORCH_CUDA_ARCH_LIST": ";".join(stack.archs)}
    elif "compiles" in row and not stack.cuda:
        variables["FORCE_CUDA"] = "0"
    majors = ";".join(dict.fromkeys(f"{arch.partition('.')[0]}0" for arch in stack.archs))
    own = row["extension"]["environment"] if "extension" in row else {}
    return variables | {name: value.replace("{major_archs}", majors) for name, value in own.items()}


def assignments(variables: dict[str, str]) -> list[str]:
    return [f"{name}={shlex.quote(value)}" for name, value in variables.items()]


def commands(stack: Portable, row: Wheel) -> list[str]:
    """Return what to type in order to install a row that fits no list."""
    install = "pip install --no-deps"
    if "extension" not in row:
        return [f"{install} {shlex.join(install_words(row))}"]
    tools = shlex.join(map(requirement, row["extension"]["tools"]))
    words = [*assignments(build_variables(stack, row)), install, "--no-build-isolation", shlex.join(install_words(row))]
    return [*([f"{install} {tools}"] if tools else []), " ".join(words)]
