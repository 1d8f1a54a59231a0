"""Writes a request as the command line that asks for it."""

from __future__ import annotations

import shlex
from collections.abc import Sequence

from ..model.request import Request, StackRequest


def arguments_for(request: Request) -> list[str]:
    """Return the arguments for a request of one stack or none."""
    (stack,) = request.stacks or (StackRequest(()),)
    typed = stack.project.typed if stack.project else ()
    specs = [spec for spec in stack.specs if stack.repeats_its_specs or spec.name in typed]
    options: list[tuple[str, Sequence[object]]] = [
        ("--profile", [request.profile.name] if request.profile.name != "local" else []),
        ("--catalog", request.catalog_files),
        ("--os", [request.os]),
        ("--gpu", ["none"] if request.gpus == () else request.gpus or []),
        ("--driver", [request.driver]),
        ("--system", [spec for spec in request.system if spec not in request.implied]),
        ("--system-source", [f"{layer}={source}" for layer, source in request.system_sources]),
        ("--files", [request.files_folder]),
        ("--name", [stack.given_name if stack.is_named_by_user or stack.repeats_its_specs else None]),
        ("--source", [stack.source]),
        ("--with", stack.requirements),
        ("-r", stack.requirement_files),
        ("--from", [stack.origin]),
        ("--without", stack.without),
        ("--as-of", [stack.typed_date]),
        ("--conda", stack.conda),
        ("--import", stack.imports),
        ("--smoke", [stack.smoke]),
    ]
    words = [word for flag, values in options for value in values if value for word in (flag, str(value))]
    if request.profile.specs and not request.stacks and not request.lock:
        words.append("--no-stack")
    if request.force:
        words.append("--force")
    if request.adopt:
        words.append("--adopt")
    if request.desktop and request.layer("driver"):
        words.append("--desktop")
    if request.shared:
        words.append("--shared")
    if stack.port:
        words.append("--port")
    return [*words, *map(str, specs)]


def command_for(request: Request, verb: str) -> str:
    return shlex.join(["dlstack", verb, *arguments_for(request)])
