"""A pylock.toml, as PEP 751 defines it. It names each file by its address, which a stack's record does not."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from packaging.utils import InvalidSdistFilename, parse_sdist_filename

from ...model.platform import PLATFORM
from ...model.stack import Wheel
from ...model.versions import at_least
from ...resolver.index_pages import PublicFile
from ...userfiles.libraries import Libraries, load
from . import gaps, pip_lines
from .addresses import file_name
from .portable import Portable

FILE_NAME = re.compile(r"pylock(\.[^.]+)?\.toml")
WRITER = Libraries("writer", {"tomli_w": "tomli-w>=1,<2"})


def to_look_up(stack: Portable) -> list[str]:
    """Return the packages whose files `write` needs to be told."""
    return [row["name"] for row in pip_lines.in_the_list(stack) if "url" not in row]


def write(stack: Portable, files: Mapping[str, Sequence[PublicFile]]) -> gaps.Written:
    """`files`: all that the public indexes have of each package. Only a file with the stack's own hash is taken."""
    rows = pip_lines.in_the_list(stack)
    sources = {row["name"]: _direct(row) if "url" in row else _from_an_index(row, files[row["name"]]) for row in rows}
    lost = {row["name"]: f"{row['name']} {row['version']}" for row in rows if not sources[row["name"]]}
    stack = replace(
        stack, wheels=[row for row in stack.wheels if row["name"] not in lost], withheld=stack.withheld | lost
    )
    content = {
        "lock-version": "1.0",
        "environments": [f"sys_platform == 'linux' and platform_machine == '{PLATFORM.machine}'"],
        "requires-python": f"=={stack.python}.*",
        "created-by": "dlstack",
        "packages": [
            {"name": row["name"], "version": row["version"], **sources[row["name"]]}
            for row in sorted(pip_lines.in_the_list(stack), key=lambda row: row["name"])
        ],
    }
    lacks = (gaps.of_pips_formats, gaps.of_every_format, _own_gaps, gaps.of_a_list)
    body = load("tomli_w", WRITER).dumps(content)
    return gaps.written(stack, _usage(stack), (gap for find in lacks for gap in find(stack)), body)


def _usage(stack: Portable) -> list[str]:
    opening = f"Name it pylock.toml or pylock.NAME.toml. It is for {gaps.platform(stack)}."
    if at_least(stack.python, "3.10"):
        return [f"{opening} To install it with pip 26.1 or later:", "pip install --no-deps -r pylock.toml"]
    opening += f" pip reads this format from 26.1 on, which does not run on Python {stack.python}."
    if at_least(stack.python, "3.6"):
        return [f"{opening} Export with --format requirements, or use uv:", "uv pip install -r pylock.toml"]
    return [f"{opening} Nor does uv serve that Python, so export with --format requirements."]


def _direct(row: Wheel) -> dict[str, Any]:
    url, _, fragment = row["url"].partition("#")
    file = {"url": url, "hashes": dict(own.split(":") for own in pip_lines.hashes_of(row))}
    subdirectory = re.search(r"subdirectory=([^&]*)", fragment)
    return {"archive": {**file, "subdirectory": subdirectory[1]} if subdirectory else file}


def _from_an_index(row: Wheel, files: Sequence[PublicFile]) -> dict[str, Any]:
    own = {file.sha256: file for file in files if file.sha256 in row["sha256"]}
    tables = [
        {"name": file_name(file.url), "url": file.url, "hashes": {"sha256": file.sha256}}
        for file in sorted(own.values(), key=lambda file: file_name(file.url))
    ]
    if not tables:
        return {}
    if wheels := [table for table in tables if str(table["name"]).endswith(".whl")]:
        return {"wheels": wheels}
    try:
        if parse_sdist_filename(str(tables[0]["name"]))[0] == row["name"]:
            return {"sdist": tables[0]}
    except InvalidSdistFilename:
        pass
    # Installers refuse an sdist whose name is from before the standard.
    return {"archive": {key: value for key, value in tables[0].items() if key != "name"}}


def _own_gaps(stack: Portable) -> Iterator[gaps.Gap]:
    for row in pip_lines.in_the_list(stack):
        if settings := row.get("config_settings"):
            yield gaps.Gap(f"the settings for building {row['name']}", f"They are {', '.join(settings)}.")
