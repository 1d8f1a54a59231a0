"""dlstack.yml: a request as a file."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..model.errors import BadInput
from ..model.values import is_an_address, mapping, text, texts, user_path
from .stacks import STACK_KEYS


def read_request_file(path: Path) -> dict[str, Any]:
    """Return the variables that a dlstack.yml sets. Paths in it are relative to the file."""
    from ..userfiles.yaml_files import read_yaml  # Every command loads this module, and few need YAML.

    keys = ("format", "profile", "gpu", "os", "driver", "catalog", "system", "system_source", "files", "stacks")
    content = mapping(read_yaml(path), str(path), (*keys, "shared", "adopt", "desktop", "wait"))
    if content.pop("format", "1") != "1":
        raise BadInput(f"{path} is in a format that this release of dlstack cannot read. It reads format 1.")
    if not content:
        raise BadInput(f"{path} asks for nothing. Give it stacks, as in: stacks: {{paper: {{specs: [torch]}}}}")

    def beside(names: Any, where: str) -> list[str]:
        return [str((path.parent / user_path(name)).absolute()) for name in texts(names, f"{path}: {where}")]

    if "catalog" in content:
        content["catalog"] = beside(content["catalog"], "catalog")
    if content.get("files"):
        (content["files"],) = beside(text(content["files"], f"{path}: files"), "files")
    for name, stack in mapping(content.get("stacks"), f"{path}: stacks").items():
        given = mapping(stack, f"{path}: stacks.{name}", STACK_KEYS)
        if "requirements" in given:
            stack["requirements"] = beside(stack["requirements"], f"stacks.{name}.requirements")
        if given.get("from") and not is_an_address(project := text(stack["from"], f"{path}: stacks.{name}.from")):
            (stack["from"],) = beside(project, "from")
    return {f"dlstack_{key}": value for key, value in content.items()}
