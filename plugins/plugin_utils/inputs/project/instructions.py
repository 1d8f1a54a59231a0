"""Reads the files that say how a project was set up: a Dockerfile, a cog.yaml and a README."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ...catalog.dates import days_after, releases_of
from ...catalog.names import base_image
from ...model.catalog import Catalog
from ...model.errors import BadInput
from ...model.values import mapping, text, texts
from ...model.versions import series
from ...userfiles.libraries import READERS, load
from ...userfiles.text import read_text
from ...userfiles.yaml_files import read_yaml
from ..requirements import as_requirement, pinned_version, wheel_requirement
from ..requirements_file import require_few, with_includes
from .entries import ProjectEntry, ProjectFile
from .install_commands import Commands
from .pip_lists import lines_in, pip_entries

# NVIDIA's images hold a framework some weeks before its release.
_DAYS_AHEAD = 60
_COMMAND = re.compile(
    r"\s*(?:[$>%!]+ *|\(\S+\) *\$? *)?"  # a prompt
    r"((?:[A-Z_]+=\S+ |sudo )*(?:cd|git|\S*pip\S*|python\S*|uv|\w*conda|\w*mamba|apt\S*) .*)"
)
_FOR_OTHER_HARDWARE = re.compile(
    r"(?i)\+cpu|/cpu\b|cpuonly|\[cpu\]|rocm|\btpu\b|_tpu|nightly|--pre\b|macos|metal\b|xpu"
)


def read_dockerfile(path: Path, root: Path, catalog: Catalog) -> ProjectFile:
    library = load("dockerfile_parse", READERS)
    parser = library.DockerfileParser(fileobj=io.BytesIO(read_text(path).encode()))
    steps = parser.structure
    require_few(len(steps), path)
    if not any(step["instruction"] == "FROM" for step in steps):
        raise BadInput(f"{path} has no FROM line, as a Dockerfile has.")
    try:
        images, variables = parser.parent_images, {**parser.args, **parser.envs}
    except (ValueError, IndexError) as error:
        raise BadInput(f"{path} cannot be read as a Dockerfile: {error}") from None
    commands = Commands(path, root, catalog)
    entries: list[ProjectEntry] = []
    for step in (step for step in steps if step["instruction"] == "RUN"):
        commands.go_to_the_top()
        script = re.sub(r"\$\{?(\w+)\}?", lambda found: variables.get(found[1], found[0]), step["value"])
        entries += commands.entries(script)
    image = {key: value for name in images for key, value in base_image(name).items()}
    # What is installed later replaces what was there.
    latest = {entry.name or index: entry for index, entry in enumerate(entries) if _states_a_version(entry)}
    entries = [latest.get(entry.name, entry) for entry in [*_of_the_image(image), *entries]]
    return _as_instructions(entries, image.get("python"), image.get("cuda"), catalog)


def read_cog(path: Path, catalog: Catalog) -> ProjectFile:
    build = mapping(mapping(read_yaml(path), str(path)).get("build"), f"{path}: build")
    if not build:
        raise BadInput(f"{path} has no section build, as a cog.yaml has.")

    def value(key: str) -> str:
        return text(build.get(key) or "", f"{path}: {key}")

    lines = [*texts(build.get("python_packages"), f"{path}: python_packages")]
    lines += [f"-r {value('python_requirements')}"] if value("python_requirements") else []
    entries = list(pip_entries(with_includes(lines_in(lines, path), path), catalog))
    commands = Commands(path, path.parent, catalog)
    entries += commands.entries(
        " ".join(["apt install", *texts(build.get("system_packages"), f"{path}: system_packages")])
    )
    for step in build["run"] if isinstance(build.get("run"), list) else ():
        entries += commands.entries(text(step.get("command", "") if isinstance(step, dict) else step, f"{path}: run"))
    python, cuda = (re.match(r"\d+\.\d+", value(key)) for key in ("python_version", "cuda"))
    return _as_instructions(entries, python and python[0], cuda and cuda[0], catalog)


def read_readme(path: Path, root: Path, catalog: Catalog) -> ProjectFile:
    commands = Commands(path, root, catalog)
    entries: list[ProjectEntry] = []
    for line in re.sub(r"\\ *\n", " ", read_text(path)).splitlines():
        if re.match(r"\s*(```|~~~|#+ [A-Z])", line) and commands.place != root:
            commands.go_to_the_top()
        for script in filter(None, map(_COMMAND.fullmatch, [line[:2000], *re.findall(r"`([^`]+)`", line[:2000])])):
            if not _FOR_OTHER_HARDWARE.search(script[1]) and "`" not in script[1]:
                entries += commands.entries(script[1])
        require_few(len(entries), path)
    # A README offers choices, and the first is the usual one.
    first = {entry.name or entry.line or "an index": entry for entry in entries[::-1]}
    chosen = [first[entry.name or entry.line or "an index"] for entry in entries]
    file = _as_instructions((replace(entry, is_guess=True) for entry in chosen), None, None, catalog)
    return replace(file, clones=tuple(commands.missing_clones.items()))


def _states_a_version(entry: ProjectEntry) -> bool:
    wanted = as_requirement(entry.line) or wheel_requirement(entry.line)
    return bool(wanted and (wanted.specifier or wanted.url))


def _of_the_image(image: dict[str, str]) -> Iterator[ProjectEntry]:
    name, version = image.get("package"), image.get("version")
    if name and "month" in image:
        last_day = days_after(f"20{image['month'][:2]}-{min(max(int(image['month'][3:]), 1), 12):02}-01", _DAYS_AHEAD)
        version = next((series(own) for own, date in [*releases_of(name).items()][::-1] if date <= last_day), None)
    if name:
        yield ProjectEntry(name if not version else f"{name}=={version}{'.*' if version.count('.') < 2 else ''}")


def _as_instructions(
    entries: Iterable[ProjectEntry], python: str | None, cuda: str | None, catalog: Catalog
) -> ProjectFile:
    """Take a Python as what the project was used with, and a framework's wheel as its release."""
    kept = []
    for entry in entries:
        wanted = as_requirement(entry.line) or wheel_requirement(entry.line)
        release = re.search(r"-(\d[\w.]*)(?:(?:\+|%2B)\w+)?-[^/]*\.whl", entry.line)
        if wanted and wanted.name == "python":
            python = series(version) if (version := pinned_version(wanted)) else python
        elif wanted and release and catalog.software_of(wanted.name):
            kept.append(replace(entry, line=f"{wanted.name}=={release[1]}", build=entry.line))
        else:
            kept.append(entry)
    return ProjectFile(tuple(dict.fromkeys(kept)), python=python, cuda=cuda)
