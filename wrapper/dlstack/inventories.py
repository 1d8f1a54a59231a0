"""Hands Ansible an inventory in the only form that it reads, and tells in few words why it could not read one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ansible_collections.dlstack.gpu.plugins.plugin_utils import api

MAX_BYTES = 16 * 1024 * 1024
_VARIABLES = ("group_vars", "host_vars")
_YAML = (".yml", ".yaml", ".json")


def readable(inventory: str, scratch: Path) -> str:
    """Return the inventory or, if Windows saved a part of it, the same place in a plain mirror of it at `scratch`."""
    path = Path(os.path.abspath(inventory))
    if os.path.isfile(path) and path.stat().st_size > MAX_BYTES and not os.access(path, os.X_OK):
        raise api.BadInput(f"{inventory} is larger than the limit of 16 MiB for an inventory.")
    copies = {file: copy for file in _files_of(path) if (copy := _plain_copy(file)) is not None}
    if not copies:
        return inventory
    _mirror(path if path.is_dir() else path.parent, scratch, copies)
    return str(scratch if path.is_dir() else scratch / _plain_name(path))


def why_unreadable(printed: str) -> str | None:
    """Return the reason, out of what Ansible printed, why it could not read an inventory, or None if it could."""
    source = re.search(
        r"(?:failed to parse inventory source|Unable to parse) (.*?)(?: as an inventory source)?$", printed, re.M
    )
    reasons = dict(re.findall(r"^\[WARNING\]: Failed to parse inventory with '(.*?)' plugin: (.*)", printed, re.M))
    if not source and not reasons:
        return None
    name = source[1].strip() if source else ""
    # Ansible tries every plugin on a file, and all but one complain only that it is not their format.
    meant = _plugins_for(name)
    kept = [why for plugin, why in reasons.items() if plugin in meant and "no root 'plugin' key" not in why]
    line = re.search(r"^Origin: /.*?:(\d+)(?::\d+)?\s*$", printed, re.M)
    where = f"{Path(name).name}, line {line[1]}" if line else Path(name).name
    lines = dict.fromkeys(why.strip().removeprefix("Failed to parse inventory: ") for why in kept or reasons.values())
    return "\n  ".join(
        [f"Ansible cannot read the inventory {where}:", *(lines or ["It is in no format that it knows."])]
    )


def why_variables_are_unreadable(inventories: Iterable[str]) -> str | None:
    """Return the file of variables, and the line, at which YAML's parser gives up. Ansible does not name it."""
    import yaml  # Every command loads this module, and few need YAML.

    for file in (file for name in inventories for file in _files_of(Path(name)) if _holds_variables(file)):
        try:
            yaml.compose(api.read_text(file), yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            return f"{file}, line {error.problem_mark.line + 1 if error.problem_mark else 1}: {error.problem}."
        except (api.BadInput, yaml.YAMLError):
            continue
    return None


def _plugins_for(name: str) -> tuple[str, ...]:
    if name.endswith(_YAML):
        return ("auto", "yaml")  # "auto" is for a file that names another plugin
    return ("toml",) if name.endswith(".toml") else ("ini",)


def _files_of(inventory: Path) -> list[Path]:
    if not os.path.isfile(inventory):
        return list(_files_under(inventory))
    return [inventory, *(file for name in _VARIABLES for file in _files_under(inventory.with_name(name)))]


def _holds_variables(file: Path) -> bool:
    return not set(_VARIABLES).isdisjoint(file.parts)


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (path for name in names if not name.startswith(".") and (path := Path(parent, name)).is_file())


def _plain_name(file: Path) -> str:
    return file.stem + file.suffix.lower() if file.suffix.lower() in _YAML else file.name


def _plain_copy(file: Path) -> bytes | None:
    """Return the file as Ansible needs it, or None if it is so already, is a program, or cannot be read as text."""
    try:
        raw = file.read_bytes() if file.stat().st_size <= MAX_BYTES else None
    except OSError:
        return None
    if raw is None or raw.startswith(b"#!"):
        return None
    text = api.decode(raw)
    if "\0" in text:
        return None
    # In a file of variables, a no-break space may be meant.
    plain = (text if _holds_variables(file) else api.without_stray_marks(text)).encode()
    return None if plain == raw and _plain_name(file) == file.name else plain


def _mirror(folder: Path, into: Path, copies: dict[Path, bytes]) -> None:
    """Make `into` stand for `folder`, with `copies` in place of those files and links to all else."""
    into.mkdir()
    for entry in folder.iterdir():
        if entry in copies:
            (into / _plain_name(entry)).unlink(missing_ok=True)
            (into / _plain_name(entry)).write_bytes(copies[entry])
        elif any(entry in file.parents for file in copies):
            _mirror(entry, into / entry.name, copies)
        elif not (into / entry.name).exists():
            (into / entry.name).symlink_to(entry)
