"""Finds what the shell commands in a Dockerfile, a cog.yaml or a README install. None of them is run."""

from __future__ import annotations

import contextlib
import glob
import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...catalog.names import instead_of_apt
from ...model.catalog import Catalog
from ...model.errors import BadInput
from ..requirements import likely_name
from ..requirements_file import RequirementsFile, with_includes
from .conda_lists import read_environment
from .conda_specs import conda_entry
from .entries import ProjectEntry
from .pip_lists import lines_in, pip_entries

_PIP = re.compile(r"(?:^| |/)pip[\d.]* (?:-\S+ )*install ")
_CONDA = re.compile(r"(?:^| |/)(?:conda|mamba|micromamba) (?:env )?(?:install|create|update) ")
_APT = re.compile(r"(?:^| )apt(?:-get)? (?:-\S+ )*install ")
_SETUP = re.compile(r"python[\d.]* ((?:\S+/)?)setup\.py (?:\S+ )*?(install|develop|build_ext)\b")
_PASSED_ON = re.compile(r"-[rcefi]|--(requirement|constraint|editable|find-links|(extra-)?index-url)")
_PIPS_OTHERS = re.compile(r"-[tCp]|--(target|prefix|root|src|python|timeout|retries|proxy|cache-dir|(no|only)-binary)")
_PIPS_SETTINGS = re.compile(r"--(trusted-host|use-\w+|config-settings|\w+-option|upgrade-strategy|default-timeout)")
_CONDAS_OPTIONS = re.compile(r"-[cnpf]|--(channel|name|prefix|file|solver)")


class Commands:
    """Follows commands in their order, with the folder that `cd` leads to."""

    def __init__(self, file: Path, root: Path, catalog: Catalog) -> None:
        self.file, self.root, self.catalog = file, root, catalog
        self.place: Path | str = root  # a folder of the project, or the address of a repository that was cloned
        self.cloned: dict[str, str] = {}
        self.missing_clones: dict[str, str] = {}  # by address, the place in one of the project's folders

    def go_to_the_top(self) -> None:
        self.place = self.root

    def entries(self, script: str) -> Iterator[ProjectEntry]:
        for words in _split(script):
            text = " ".join(word.replace(" ", "\0") for word in words) + " "
            if words[0] in ("cd", "pushd") and words[1:]:
                self._enter(words[1])
            elif words[:2] == ["git", "clone"]:
                self._note_clone(words[2:])
            elif found := _PIP.search(text):
                yield from self._of_pip(_words(text[found.end() :]))
            elif found := _CONDA.search(text):
                yield from self._of_conda(_words(text[found.end() :]))
            elif found := _APT.search(text):
                names = filter(None, map(instead_of_apt, _words(text[found.end() :])))
                yield from (ProjectEntry(name, usable=False, native=name) for name in names)
            elif found := _SETUP.search(text):
                yield from self._of_pip([*(["-e"] if found[2] != "install" else ()), f"./{found[1]}"])

    def _note_clone(self, words: list[str]) -> None:
        for index, url in enumerate(words):
            if "://" in url:
                folder = next((word for word in words[index + 1 :][:1] if word[:1] != "-"), url)
                self.cloned[Path(folder).name.removesuffix(".git")] = url
                self._note_if_missing(url, Path(url).name.removesuffix(".git") if folder == url else folder)

    def _note_if_missing(self, url: str, typed: str) -> None:
        """A clone at the top is mostly of the project itself."""
        root = self.root.resolve()
        target = (self.place / typed).resolve() if isinstance(self.place, Path) else root
        if root in target.parent.parents and os.path.isdir(target.parent) and not glob.glob("*", root_dir=target):
            self.missing_clones[url] = str(target.relative_to(root))

    def _enter(self, typed: str) -> None:
        if isinstance(self.place, Path) and (found := self._path(typed, by_its_end=False)):
            self.place = found
        else:
            url = self.cloned.get(Path(typed).name)
            is_another = url and likely_name(url) != likely_name(f"file:///{self.root.name}")
            self.place = url if url and is_another else self._path(typed) or self.root

    def _path(self, typed: str, by_its_end: bool = True) -> Path | None:
        """Find a path in the project. A Dockerfile has it under another folder, such as /workspace."""
        parts = Path(typed.lstrip("/")).parts
        starts = [self.place, self.root] if isinstance(self.place, Path) else [self.root]
        ends = [Path(*parts[skipped:]) for skipped in range(max(len(parts), 1) if by_its_end else 1)]
        paths = ((start / end).resolve() for end in ends for start in starts)
        return next((path for path in paths if path.is_relative_to(self.root.resolve()) and path.exists()), None)

    def _of_pip(self, words: list[str]) -> Iterator[ProjectEntry]:
        rest = iter(words)
        for word in rest:
            option, _, value = word.partition("=") if word.startswith("-") else ("", "", word)
            if any(kind.fullmatch(option) for kind in (_PASSED_ON, _PIPS_OTHERS, _PIPS_SETTINGS)):
                value = value or next(rest, "")
            if (not option or _PASSED_ON.fullmatch(option)) and (line := self._pip_line(option, value)):
                with contextlib.suppress(BadInput):  # Instructions hold placeholders and prose.
                    yield from list(pip_entries(with_includes(lines_in([line], self.file), self.file), self.catalog))

    def _pip_line(self, option: str, value: str) -> str | None:
        if "$" in value or not value:
            return None
        is_file = option in ("-r", "-c", "--requirement", "--constraint")
        if "://" in value or not (is_file or option in ("-e", "--editable") or re.match(r"\.|[^@]*/", value)):
            return None if is_file else f"{option} {value}".strip()
        typed, bracket, extras = value.partition("[")
        if isinstance(self.place, str):
            return f"git+{self.place}" if Path(typed) == Path() else None
        path = self._path(typed)
        return f"{option} {path}{bracket}{extras}".strip() if path else None

    def _of_conda(self, words: list[str]) -> Iterator[ProjectEntry]:
        rest = iter(words)
        for word in rest:
            value = next(rest, "") if _CONDAS_OPTIONS.fullmatch(word) else ""
            with contextlib.suppress(BadInput):
                if value.endswith((".yml", ".yaml")) and (path := self._path(value)):
                    yield from read_environment(RequirementsFile.read(path), self.catalog).entries
                elif re.fullmatch(r"\w[\w.:=<>,*!|-]*", word):
                    yield replace(conda_entry(word, self.catalog), note=None)


def _split(script: str) -> Iterator[list[str]]:
    """Yield the words of each command. An unquoted torch>=2 is taken as it was meant, and not as a redirection."""
    lexer = shlex.shlex(re.sub(r"(^|\s)#.*|\s\d?>+ ?[/&]\S+", "", script), posix=True, punctuation_chars=";&|()")
    lexer.whitespace_split, lexer.commenters = True, ""
    words: list[str] = []
    with contextlib.suppress(ValueError):
        for word in lexer:
            if word.strip(";&|()"):
                words.append(word)
            elif words:
                yield words
                words = []
    yield from [words] if words else ()


def _words(text: str) -> list[str]:
    return [word.replace("\0", " ") for word in text.split()]
