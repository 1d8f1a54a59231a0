"""Plans a request in this process, and keeps what must not change: the public JSON, and the parts that hosts store.

Prose may be reworded, so of notes and messages only their number and the versions that they name are kept.
"""

import hashlib
import json
import re
import shlex
import shutil
from pathlib import Path

import click
from click.testing import CliRunner

from dlstack import verbs
from dlstack.cli import main
from dlstack.hosts import Hosts

from . import FROZEN, STORED
from .matrix import DOWNLOADS

# What a stack's record and a lock hold of the plan.
_STORED_OF_A_STACK = ("recipe", "choice", "target", "command")
_SWITCHES = {
    "--force": "force",
    "--upgrade": "upgrade",
    "--no-stack": "skip_stacks",
    "--system-upgrade": "system_upgrade",
}
_LISTS = ("with", "requirements", "gpu", "catalog", "system", "system_source")
_ADDED_SINCE = ("proven", "known_faults", "project")  # keys that the release did not print
_LONGEST_INLINE = 60


def lay_out_inputs(folder):
    """Fill the folder with the files that the requests name. The planner reads only the names of NVIDIA's files."""
    shutil.copytree(Path(__file__).with_name("inputs"), folder, dirs_exist_ok=True)
    for sample in ("format-1.lock", "format-1.yml"):
        shutil.copy(STORED / sample, folder)
    for name, files in DOWNLOADS.items():
        (folder / name).mkdir()
        for file in files:
            (folder / name / file).touch()


def observe(request):
    """Plan the request in the current folder, once by the command and once by its variables."""
    words = shlex.split(request)
    if "-e" in words:
        # No flag sets a role's variable.
        host = _plan_variables(words)
        return _portable({"exit": 0, "json": _without_prose(host.as_json(acted=False)), "stored": _stored(host.plan)})
    ran = CliRunner().invoke(main, ["plan", "--json", *words], catch_exceptions=False)
    (host,) = json.loads(ran.stdout)["hosts"]
    seen = {"exit": ran.exit_code, "json": _without_prose(host)}
    # Only the command reads a request file.
    if ran.exit_code == 0 and "-f" not in words:
        seen["stored"] = _stored(_plan_variables(words).plan)
    return _portable(seen)


def _plan_variables(words):
    with click.Context(main):
        return verbs.plan(_variables(words), Hosts()).hosts["localhost"]


def _portable(seen):
    return json.loads(json.dumps(seen).replace(str(Path.cwd()), "/inputs"))


def _variables(words):
    """Return the variables for a request's flags. `-e NAME=VALUE` sets one, as it does for Ansible."""
    variables, rest = {}, iter(words)
    for word in rest:
        if word in _SWITCHES:
            variables[f"dlstack_{_SWITCHES[word]}"] = True
        elif word == "-e":
            name, value = next(rest).split("=", 1)
            variables[name] = value
        elif word.startswith("-"):
            name = "requirements" if word == "-r" else word.removeprefix("--").replace("-", "_")
            if name in _LISTS:
                variables.setdefault(f"dlstack_{name}", []).append(next(rest))
            else:
                variables[f"dlstack_{name}"] = next(rest)
        else:
            variables.setdefault("dlstack_specs", []).append(word)
    return variables


def _stored(plan):
    return {
        "stacks": [_stored_of_stack(stack) for stack in plan["stacks"]],
        "layers": {layer["name"]: _stored_of_layer(layer) for layer in plan["layers"]},
    }


def _stored_of_stack(stack):
    stored = {key: stack[key] for key in _STORED_OF_A_STACK}
    return {**stored, "fallbacks": [_stored_of_stack(other) for other in stack.get("fallbacks", ())]}


def _stored_of_layer(layer):
    spec = dict(layer["spec"])
    if "files" in spec:
        # Their text is the role's. tests/slow/test_released_host.py compares the bytes that reach the host.
        spec["files"] = sorted(spec["files"])
    return spec


def _without_prose(value, key=None):
    if key == "error" and value["exit_code"] == 2:
        # Its hints list what is known, which grows.
        return {**value, "message": "..."}
    if key == "notes":
        return {"count": len(value), "versions named": _versions_in(" ".join(value))}
    if key in ("message", "reason"):
        return {"versions named": _versions_in(value)}
    if isinstance(value, dict):
        return {name: _without_prose(part, name) for name, part in value.items() if name not in _ADDED_SINCE}
    if isinstance(value, list):
        return [_without_prose(part) for part in value]
    return value


def _versions_in(text):
    return " ".join(sorted(set(re.findall(r"\d+(?:\.\d+)+", text.replace(str(Path.cwd()), "")))))


def summary(seen):
    """Return a case's result in a few words, for a reader of the frozen file."""
    host = seen["json"]
    if "error" in host:
        return " ".join([f"exit {seen['exit']}", *host["error"].get("rules", ())])
    parts = [f"{layer['name']} {layer['version']} ({layer['source'] or 'no source'})" for layer in host["layers"]]
    for stack in host["stacks"]:
        parts.append(" ".join(f"{name} {version}" for name, version in stack["versions"].items()))
    return ", ".join(parts)


def save(groups):
    """Write plans.txt, a line a case, and plan_parts.txt, which holds each distinct part once under its digest."""
    parts, lines = {}, []

    def shared(value, longest_inline=_LONGEST_INLINE):
        if isinstance(value, dict):
            value = {key: shared(part) for key, part in value.items()}
        elif isinstance(value, list):
            value = [shared(part) for part in value]
        else:
            return value
        text = json.dumps(value, separators=(",", ":"), sort_keys=True)
        if len(text) <= longest_inline:
            return value
        digest = "#" + hashlib.sha256(text.encode()).hexdigest()[:7]
        assert parts.setdefault(digest, text) == text
        return digest

    for group, cases in groups.items():
        lines.append(f"[{group}]")
        lines += [f"{request} => {summary(seen)} {shared(seen, 0)}" for request, seen in cases.items()]
    (FROZEN / "plans.txt").write_text("".join(f"{line}\n" for line in lines))
    (FROZEN / "plan_parts.txt").write_text("".join(f"{digest} {text}\n" for digest, text in parts.items()))


def load():
    """Return what `save` was given."""
    parts, groups = {}, {}

    def whole(value):
        if isinstance(value, dict):
            return {key: whole(part) for key, part in value.items()}
        if isinstance(value, list):
            return [whole(part) for part in value]
        return parts.get(value, value)

    # A part comes after all that it refers to.
    for line in (FROZEN / "plan_parts.txt").read_text().splitlines():
        digest, text = line.split(" ", 1)
        parts[digest] = whole(json.loads(text))
    for line in (FROZEN / "plans.txt").read_text().splitlines():
        if line.startswith("["):
            cases = groups[line.strip("[]")] = {}
        else:
            cases[line.partition(" => ")[0]] = parts[line.rpartition(" ")[2]]
    return groups
