"""Writes docs/reference/ from the commands, the roles' argument specs and the catalog."""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import yaml

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.catalog import SOURCES
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.known_faults import KnownFault
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.versions import numbers, span
from dlstack.cli import main

FOLDER = Path(__file__).with_name("reference")
_ROLES = Path(__file__).parents[1] / "roles"
# The page starts with the roles that users call most, and ends with those that mostly serve other roles.
_FIRST_ROLES = (
    "pytorch",
    "mxnet",
    "chainer",
    "tensorflow",
    "jax",
    "nvidia_driver",
    "swap",
    "cuda_toolkit",
    "cudnn",
    "tensorrt",
)
_HELPER_ROLES = ("plan", "system")
_NOTICE = "<!-- `make docs` writes this page. -->\n"


def table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = ([" ".join(str(cell or "").split()).replace("|", "\\|") for cell in row] for row in (titles, *rows))
    head, *body = (f"| {' | '.join(row)} |" for row in cells)
    return "\n".join([head, "|---" * len(titles) + "|", *body]) + "\n"


def commands(context: click.Context | None = None) -> Iterator[str]:
    context = context or click.Context(main, info_name="dlstack")
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    yield f"## {context.command_path}\n" if context.parent else "# Commands\n"
    yield f"    {usage}\n"
    yield inspect.cleandoc(command.help or "").replace("\b\n", "").replace("\n  ", "\n\n    ") + "\n"
    flags = (option for option in command.params if isinstance(option, click.Option))
    if options := [record for option in flags if (record := option.get_help_record(context))]:
        yield table(("Option", "Meaning"), ((f"`{flags}`", meaning) for flags, meaning in options))
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if (child := command.get_command(context, name)) and not child.hidden:
                yield from commands(click.Context(child, context, name))


def roles() -> Iterator[str]:
    yield "# Roles\n"
    yield (
        "The [Ansible guide](../guides/ansible.md) shows how to use them. "
        "They also obey the [`dlstack_*` variables](variables.md).\n"
    )
    others = sorted({folder.name for folder in _ROLES.iterdir()} - {*_FIRST_ROLES, *_HELPER_ROLES, "_common"})
    for role in (*_FIRST_ROLES, *others, *_HELPER_ROLES):
        file = _ROLES / role / "meta/argument_specs.yml"
        spec = yaml.safe_load(file.read_text(encoding="utf-8"))["argument_specs"]["main"]
        yield f"## dlstack.gpu.{role}\n\n{spec['short_description']}.\n"
        if rows := [variable_row(name, option) for name, option in spec["options"].items()]:
            yield table(("Variable", "Type", "Default", "Meaning"), rows)


def variable_row(name: str, option: Mapping[str, Any]) -> tuple[str, ...]:
    sentences = [option["description"]] if isinstance(option["description"], str) else list(option["description"])
    if "choices" in option:
        sentences.append(f"One of: {', '.join(str(choice) for choice in option['choices'] if choice != '')}.")
    default = f"`{json.dumps(option['default'])}`" if "default" in option else ""
    meaning = re.sub(r"\b[COV]\((.*?)\)", r"`\1`", " ".join(sentences))
    return f"`{name}`", option.get("type", "str"), default, meaning


def catalog() -> Iterator[str]:
    known = load_catalog()
    yield "# What the catalog knows\n\n`dlstack plan` applies it to a host. The files in `catalog/` give the sources.\n"
    yield "## GPUs\n"
    names = {key: [gpu.name for gpu in known.gpus.values() if gpu.capability == key] for key in known.generations}
    yield table(
        ("Capability", "Generation", "First driver", "Last branch", "GPUs"),
        ((key, g.name, g.first_driver, g.last_branch, ", ".join(names[key])) for key, g in known.generations.items()),
    )
    yield "## CUDA\n"
    yield table(
        ("CUDA", "Its own driver", "Compute capabilities", "Newest gcc"),
        ((cuda.series, cuda.paired_driver, span(cuda.archs), cuda.max_gcc) for cuda in known.cuda.values()),
    )
    yield "## Systems\n"
    systems = known.distributions.values()
    yield table(("`--os`", "Name", "glibc"), ((f"`{system.id}`", system.name, system.glibc) for system in systems))
    yield "## Known faults\n"
    yield "[How versions are chosen](../guides/versions.md#known-faults) says what dlstack does about them.\n"
    yield table(("Id", "Builds", "GPUs", "Handling", "What fails"), map(fault_row, known.known_faults()))
    for component, builds in known.builds.items():
        yield f"## {component}\n"
        rows = []
        for version in sorted({build.version for build in builds}, key=lambda version: (numbers(version), version)):
            own = [build for build in builds if build.version == version]
            pythons = {python for build in own for python in build.python}
            by_source = (
                f"{SOURCES[source]}: {', '.join(build.cuda or 'CPU' for build in own if build.source == source)}"
                for source in dict.fromkeys(build.source for build in own)
            )
            rows.append((version, span(pythons) if pythons else "", "; ".join(by_source)))
        yield table(("Version", "Python", "Builds, by source and CUDA"), rows)


def fault_row(fault: KnownFault) -> tuple[str, ...]:
    builds = " with ".join(f"`{line}`" for line in fault.builds)
    capability = [f"capability `{fault.capability}`"] if fault.capability else []
    gpus = ", ".join([*capability, *(f"`{pattern}`" for pattern in fault.gpus)]) or "any"
    handling = "refused" if fault.fatal else "warning"
    if fault.mended_by_cuda:
        handling = f"CUDA {fault.mended_by_cuda} where the build can use it, or else {handling}"
    return f"[`{fault.id}`]({fault.source})", builds, gpus, handling, fault.summary


def pages() -> dict[Path, str]:
    return {FOLDER / f"{page.__name__}.md": "\n".join([_NOTICE, *page()]) for page in (commands, roles, catalog)}


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
