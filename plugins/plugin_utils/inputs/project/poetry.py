"""Says the requirements of Poetry's and Pipenv's tables as pip would."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...userfiles.libraries import READERS, load


def poetry_lines(table: Mapping[str, Any]) -> Iterator[str]:
    factory = load("poetry.core.factory", READERS).Factory
    for name, value in table.items():
        for own in value if isinstance(value, list) else [value]:
            if isinstance(own, dict) and (own.get("optional") or "path" in own):
                yield from () if own.get("optional") else [_local(own["path"], own.get("develop"))]
            else:
                # pip has no "or", so only the last choice is kept.
                yield re.sub(r"\([^()]*\|\| *", "(", factory.create_dependency(name, own).to_pep_508())


def pipfile_lines(table: Mapping[str, Any]) -> Iterator[str]:
    for name, value in table.items():
        own = value if isinstance(value, dict) else {"version": value}
        extras = f"[{','.join(own['extras'])}]" if own.get("extras") else ""
        conditions = [own.get("markers"), *(f"{key} {own[key]}" for key in ("sys_platform", "os_name") if key in own)]
        marker = " ; " + " and ".join(filter(None, conditions)) if any(conditions) else ""
        if "path" in own or "://" not in own.get("file", "://"):
            yield _local(own.get("path") or own["file"], own.get("editable"))
        elif "git" in own:
            address = git_address(own["git"], own.get("ref"), own.get("subdirectory"))
            yield f"{'-e ' if own.get('editable') else ''}{name}{extras} @ {address}{marker}"
        elif "file" in own:
            yield f"{name}{extras} @ {own['file']}{marker}"
        else:
            yield name + extras + re.sub(r"^\*$", "", re.sub(r"^(?=\d)", "==", own.get("version", "*"))) + marker


def git_address(url: str, revision: str | None, subdirectory: str | None) -> str:
    place = f"git+{url.removeprefix('git+')}" + (f"@{revision}" if revision else "")
    return place + (f"#subdirectory={subdirectory}" if subdirectory else "")


def _local(path: str, editable: object) -> str:
    return (
        f"{'-e ' if editable and not path.endswith('.whl') else ''}{'' if path.startswith(('.', '/')) else './'}{path}"
    )
