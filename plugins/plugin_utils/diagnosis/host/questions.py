"""Says what the doctor is to look for in a Python environment."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from ....module_utils.facts import inspector
from ...model.catalog import Catalog
from ...model.host_details import ModuleQuestion, PythonQuestions
from ..knowledge import knowledge

_ALWAYS_OF_INTEREST = ("numpy", "pip", "nvidia-*")


def python_questions(python: str, catalog: Catalog) -> PythonQuestions:
    """Return the questions about `python`, which is a program, an environment's folder, or "" for the one on PATH."""
    unlisted = [name for name in (*knowledge().other_frameworks, "tensorrt") if name not in catalog.software]
    modules = list(_catalog_modules(catalog))
    modules += [ModuleQuestion(name=name, libraries=[]) for name in unlisted]
    packages = [pattern for known in catalog.software.values() for pattern in (known.name, *known.packages)]
    return {
        "python": python,
        "inspector": Path(inspector.__file__).read_text(encoding="utf-8"),
        "modules": modules,
        "packages": [*packages, *(f"{name}*" for name in unlisted), *_ALWAYS_OF_INTEREST],
    }


def _catalog_modules(catalog: Catalog) -> Iterator[ModuleQuestion]:
    """Yield the frameworks and companions, each after those that it imports, so that a root cause comes first."""
    for framework in catalog.frameworks.values():
        companions = [each for each in catalog.companions.values() if each.framework == framework.name]
        backends = [each for each in companions if each.needs_cuda]
        add_ons = sorted((each for each in companions if not each.needs_cuda), key=lambda each: each.optional)
        for known in (*backends, framework, *add_ons):
            # ldd cannot judge a framework that brings its own CUDA, as that loads some of it by hand.
            yield {"name": known.name, "libraries": [] if framework.brings_cuda else list(known.libraries)}
