"""What is special about a hosted notebook: its accelerator is a menu choice, and its own torch may already do."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..inputs.requirements import as_requirement
from ..model.errors import BadInput, Refusal
from ..model.facts import Facts
from ..model.request import Request
from ..model.versions import series
from .candidates import Candidate
from .rules import clashes
from .search import Pick


def runtime_notes(request: Request, facts: Facts | None, gpu_found: bool) -> list[str]:
    """Raises if the request makes no sense on Colab."""
    if not request.profile.notebook:
        return []
    if request.system:
        raise BadInput(f"The profile {request.profile.name} never changes the system. Ask for CUDA as a SPEC instead.")
    if facts and facts["colab"] and not gpu_found and request.gpus is None:
        raise Refusal(
            "This Colab runtime has no GPU. In the menu choose Runtime > Change runtime type, pick a GPU under "
            "Hardware accelerator, and run this again. To go on with the CPU, add --gpu none.",
            ["colab-accelerator"],
        )
    return ["This is not a Colab runtime. The profile works here all the same."] if facts and not facts["colab"] else []


def notebooks_own(pick: Pick, notebook: Mapping[str, Any]) -> dict[str, str] | None:
    """The versions of the notebook's own torch, if that meets the request and no rule speaks against it."""
    goal, packages = pick.goal, notebook["packages"]
    stack = goal.stack
    if "torch" not in packages or goal.components != ["torch"] or stack.given_name or stack.source:
        return None
    cuda, torch = notebook["cuda"], packages["torch"].partition("+")[0]
    versions = {"python": notebook["python"], "cuda": cuda, "torch": torch}
    versions |= {name: packages[name].partition("+")[0] for name in ("torchvision", "numpy") if name in packages}
    variant = f"cu{cuda.replace('.', '')}" if cuda else "cpu"
    specs = [spec for spec in stack.specs if spec.name != "jupyter"]
    met = all(versions.get(spec.name) and not spec.url and spec.allows(versions[spec.name], variant) for spec in specs)
    if not met or "numpy" not in packages or (goal.wants_cuda and not cuda) or not _has_all(stack.extras, packages):
        return None
    # A build that the catalog lacks is left to the checks.
    known = next((b for b in goal.catalog.builds["torch"] if (b.version, b.cuda) == (torch, cuda)), None)
    if known:
        candidate = Candidate((known,), goal.catalog.cuda.get(cuda), versions["python"], versions["numpy"], None)
        if any(clash.forceable for clash in clashes(candidate, goal)):
            return None
    return {name: series(version) if name == "python" else version for name, version in versions.items() if version}


def _has_all(lines: tuple[str, ...], packages: Mapping[str, str]) -> bool:
    return all(
        wanted
        and not (wanted.url or wanted.extras)
        and wanted.name in packages
        and wanted.specifier.contains(packages[wanted.name], prereleases=True)
        for wanted in map(as_requirement, lines)
    )
