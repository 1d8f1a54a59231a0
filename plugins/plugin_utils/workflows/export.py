"""Exports an installed stack: reads it, asks what its format needs to know, and writes the file."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from ...module_utils.facts.places import SHARED_HOME
from ...module_utils.facts.stack_contents import stack_contents
from ...module_utils.stacks.cache import Cache
from ..catalog.load import load_catalog
from ..inputs.stacks import stack_name
from ..locks.exports import FORMATS, conda, dockerfile, gaps, pylock, requirements
from ..locks.exports.portable import Portable, portable_stack
from ..model.errors import BadInput, DlstackError, Unavailable, listed
from ..planning.summary import unproven
from ..resolver.index_pages import public_files
from ..resolver.network import read_network
from ..resolver.tools import ControllerTools
from ..results.outcome import HostOutcome, Outcome
from .plays import Play, sharing


class Export(TypedDict):
    """It is public, as JSON and as a task's result."""

    stack: str
    format: str
    text: str
    not_held: list[str]
    path: str | None  # where it was saved


def export_stack(
    name: str, kind: str, output: Path | None, force: bool, run_play: Callable[[Play], Outcome] | None, shared: bool
) -> Outcome:
    """Export a stack of this machine, which needs no Ansible, or else through `run_play`."""
    check_request(name, kind, output, force)
    if run_play:
        outcome = run_play(Play("export", {"dlstack_stack_names": [name], "dlstack_format": kind, **sharing(shared)}))
    else:
        made, warnings = make_export(name, kind, stack_contents(SHARED_HOME if shared else "", name))
        outcome = Outcome(HostOutcome("localhost"))
        outcome.host("localhost").add_task({"export": made, "notices": warnings})
    for export in filter(None, map(export_of, outcome.hosts.values())):
        if output and not outcome.exit_code:
            save(export, output)
    return outcome


def check_request(name: str, kind: str, output: Path | None, force: bool) -> None:
    """Raise BadInput for all that is known to be wrong before the stack is read."""
    stack_name(name)
    if kind not in FORMATS:
        raise BadInput(f"{kind!r} is not a format. Take {listed(FORMATS, 'or')}.")
    if not output:
        return
    if kind == "pylock" and not pylock.FILE_NAME.fullmatch(output.name):
        raise BadInput(f"Installers take a pylock only as pylock.toml or pylock.NAME.toml, and not as {output.name}.")
    file = Path(os.path.realpath(output))
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}.")
    if output.exists() and not output.is_file():
        raise BadInput(f"{output} is a folder or a device. Name the file to write.")
    if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
        raise BadInput(f"{output} cannot be written: it is read-only, or its folder is.")
    if file.exists() and not force:
        with file.open("rb") as there:
            if there.read(len(gaps.MARK)) not in (b"", gaps.MARK.encode()):
                raise BadInput(f"{output} is there already, and is not an export. To replace it, add --force.")


def export_of(host: HostOutcome) -> Export | None:
    return next((result["export"] for result in host.results if "export" in result), None)


def make_export(name: str, kind: str, contents: Mapping[str, Any]) -> tuple[Export, list[str]]:
    """Return the export of what `stack_contents` read, and the warnings to show."""
    network = read_network()
    mirrors = filter(None, (network.index, *network.extra_indexes, os.environ.get("DLSTACK_NVIDIA_INDEX")))
    overlay = contents.get("overlay")
    stack = portable_stack(name, contents, load_catalog(), mirrors, network.torch_index)
    text, lacks = _written(stack, kind)
    warnings = [unproven(name)] if stack.is_unproven else []
    warnings += [gaps.one_line(f"The file lacks {gap.subject}. {gap.remedy}") for gap in lacks if gap.is_grave]
    not_held = [gaps.one_line(gap.subject) for gap in lacks]
    if overlay and overlay["packages"]:
        own = listed(overlay["packages"])
        warnings.append(f"The file holds the stack {overlay['stack']}, and lacks your overlay's packages: {own}.")
    return {"stack": name, "format": kind, "text": text, "not_held": not_held, "path": None}, warnings


def _written(stack: Portable, kind: str) -> gaps.Written:
    if kind == "requirements":
        return requirements.write(stack)
    if kind == "conda":
        return conda.write(stack)
    tools = ControllerTools(Cache(None))
    if kind == "dockerfile":
        # Not the user's mirror. To name the channel takes no network.
        tools.network = replace(tools.network, channel="conda-forge")
        return dockerfile.write(stack, dockerfile.base_image(stack.glibc, load_catalog()), tools.conda(do="locate"))
    try:
        return pylock.write(stack, public_files(pylock.to_look_up(stack), stack.index_options, tools))
    except Unavailable as error:
        raise DlstackError(
            f"A pylock names each file by its public address, and {error} A mirror's addresses would serve nobody "
            "else. Export where that index can be reached, or with --format requirements, which needs no network."
        ) from None


def save(export: Export, output: Path) -> None:
    """Write the file, which appears whole or not at all. A link is followed, and a file keeps its mode."""
    file = Path(os.path.realpath(output))
    partial = file.with_name(f".dlstack-export.{os.getpid()}")
    try:
        partial.write_text(export["text"], encoding="utf-8")
        if file.exists():
            partial.chmod(file.stat().st_mode & 0o777)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    export["path"] = str(output.absolute())
