"""Rules for apt and the disk."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...model.errors import listed
from ...model.versions import at_least
from ..clues import Shell, repository_key
from ..knowledge import knowledge
from .report import HostReport, Observation

Entry = Mapping[str, Any]
LEAST_FREE = 200 * 2**20
_ARCHIVES = re.compile(r"//(archive\.debian|snapshot\.|old-releases\.)|-archive|/archive/")


def disk(patient: HostReport) -> Iterator[Observation]:
    for folder, free in patient.facts["free_bytes"].items():
        if free < LEAST_FREE:
            yield Observation("disk-full", f"{folder} has {free // 2**20} MiB free.", {"full_folder": folder})


def conflicting_sources(patient: HostReport) -> Iterator[Observation]:
    """apt has the last word, since its releases differ in what they take for a conflict."""
    complaints = [line for line in _apt(patient, "complaints") if "Conflicting values" in line]
    if not complaints:
        return
    groups = defaultdict(list)
    for entry in _apt(patient, "entries"):
        groups[entry["uri"].partition(":")[2], entry["suite"]].append(entry)
    shown, surplus = [], []
    for group in groups.values():
        # Keep the one whose keyring is there, and else the one that names any.
        kept = max(group, key=lambda entry: (bool(entry["signed_by"] and entry["keys"] != []), entry["trusted"]))
        if others := [e for e in group if (e["signed_by"], e["trusted"]) != (kept["signed_by"], kept["trusted"])]:
            shown += [kept, *others]
            surplus += others
    clues = {"disable_entries": _disabled(surplus)} if surplus else {}
    yield Observation("apt-source-conflict", "\n".join([complaints[0], *map(_shown, shown)]), clues)


def malformed_sources(patient: HostReport) -> Iterator[Observation]:
    for line in _apt(patient, "complaints"):
        match = re.search(r"(?:line|entry|stanza) (\d+) in (?:source list|list file|sources file) (/\S+)", line)
        if not match:
            continue
        number, file = int(match[1]), match[2]
        some_are_good = file.endswith(".list") and any(entry["file"] == file for entry in _apt(patient, "entries"))
        one_line = _disabled([{"file": file, "lines": [number, number]}])
        whole = Shell(f"sudo mv {shlex.quote(file)} {shlex.quote(file + '.bak')}")
        yield Observation("apt-source-malformed", line, {"disable_entries": one_line if some_are_good else whole})


def nvidia_keys(patient: HostReport) -> Iterator[Observation]:
    system = patient.facts["os"]["id"]
    strict = re.fullmatch(r"debian\d+", system) and at_least(system.removeprefix("debian"), "13")
    for entry in _apt(patient, "entries"):
        repository = re.search(r"/compute/cuda/repos/([\w-]+)/", entry["uri"] + "/")
        key = repository_key(repository[1]) if repository else None
        if not repository or not key or entry["keys"] is None or entry["trusted"]:
            continue
        # A mirror may sign with a key of its own.
        if (
            not re.search(r"//[\w.-]+\.nvidia\.(com|cn)/", entry["uri"])
            and knowledge().retired_key not in entry["keys"]
        ):
            continue
        if strict and key.get("binding") == "sha1":
            evidence = f"{_shown(entry)}\nIts key, {key['id']}, is bound with SHA-1."
            yield Observation("apt-key-sha1-rejected", evidence, {"disable_entries": _disabled([entry])})
        elif key["id"] not in entry["keys"]:
            clues = {"nvidia_repository": repository[1]}
            if re.fullmatch(r"/[^\s,]+", entry["signed_by"]):
                clues["armoured_keyring" if entry["signed_by"].endswith(".asc") else "keyring"] = entry["signed_by"]
            held = "only the key that NVIDIA retired" if knowledge().retired_key in entry["keys"] else "no such key"
            evidence = f"{_shown(entry)}\nIt is signed with {key['id']}, and apt has {held} for it."
            yield Observation("apt-key-rotated", evidence, clues)


def retired_releases(patient: HostReport) -> Iterator[Observation]:
    retired = [
        entry
        for entry in _apt(patient, "entries")
        if any(re.fullmatch(pattern, entry["suite"]) for pattern in knowledge().retired_suites)
        and re.fullmatch(r"https?://[^/]+(/(debian|ubuntu)(-security|-ports)?)?", entry["uri"])
        and "main" in entry["components"]
        and not _ARCHIVES.search(entry["uri"])
    ]
    if not retired:
        return
    official = [e for e in retired if re.search(r"\.(debian\.org|ubuntu\.com)", e["uri"])]
    moved = [e for e in official if not e["suite"].endswith(("-updates", "-backports"))]
    to_archive = r"s,//[a-z0-9.-]+\.(debian\.org),//archive.\1,;s,//[a-z0-9.-]+\.(ubuntu\.com),//old-releases.\1,"
    places = {(entry["file"], *entry["lines"]) for entry in moved}
    dropped = [entry for entry in retired if (entry["file"], *entry["lines"]) not in places]
    edits = Shell("\n".join(filter(None, [_edited(moved, f"{{{to_archive}}}"), _disabled(dropped)])))
    yield Observation("apt-release-eol", "\n".join(map(_shown, retired)), {"disable_entries": edits})


def packages(patient: HostReport) -> Iterator[Observation]:
    apt = patient.facts["apt"]
    if apt and apt["lock"]:
        yield Observation("apt-locked", f"{apt['lock']}.")
    # While apt is at work, packages are half installed as a matter of course.
    elif apt and (broken := apt["unfinished"]):
        states = [f"{name} is {state}" for name, state in broken.items()]
        yield Observation("apt-broken-packages", listed(states[:5] + [f"{len(states) - 5} more"] * bool(states[5:])))


def _apt(patient: HostReport, part: str) -> Sequence[Any]:
    return patient.facts["apt"][part] if patient.facts["apt"] else ()


def _shown(entry: Entry) -> str:
    key = f" (signed-by {entry['signed_by'].splitlines()[0]})" if entry["signed_by"] else ""
    return f"{entry['file']}:{entry['lines'][0]}: {entry['uri']} {entry['suite']}{key}"


def _disabled(entries: Iterable[Entry]) -> Shell:
    return _edited(entries, "s/^/# /")


def _edited(entries: Iterable[Entry], edit: str) -> Shell:
    """One command a file. apt passes over the .bak that it leaves."""
    scripts: dict[str, dict[str, None]] = defaultdict(dict)
    for entry in entries:
        scripts[entry["file"]][",".join(map(str, dict.fromkeys(entry["lines"]))) + edit] = None
    return Shell("\n".join(shlex.join(["sudo", "sed", "-i.bak", "-E", ";".join(s), f]) for f, s in scripts.items()))


RULES = (disk, conflicting_sources, malformed_sources, nvidia_keys, retired_releases, packages)
