"""Says what the doctor is to look for in a Python environment."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from ....module_utils.facts import inspector
from ...model.catalog import Catalog
from ...model.host_details import ModuleQuestion, PythonQuestions

_ALWAYS_OF_INTEREST = ("numpy", "pip", "nvidia-*", "tensorrt*")


def python_questions(python: str, catalog: Catalog) -> PythonQuestions:
    """Return the questions about `python`, which is a program, an environment's folder, or "" for the one on PATH."""
    modules = list({module["name"]: module for module in _catalog_modules(catalog)}.values())
    modules.append({"name": "tensorrt", "libraries": []})
    packages = [pattern for known in catalog.software.values() for pattern in (known.name, *known.packages)]
    packages += [pattern for known in catalog.frameworks.values() for pattern in known.gpu_packages]
    return {
        "python": python,
        "inspector": Path(inspector.__file__).read_text(encoding="utf-8"),
        "modules": modules,
        "packages": [*packages, *_ALWAYS_OF_INTEREST],
    }


def _catalog_modules(catalog: Catalog) -> Iterator[ModuleQuestion]:
    """Yield the frameworks and companions, each after those that it imports, so that a root cause comes first."""
    frameworks = catalog.frameworks.values()
    for framework in (each for each in frameworks if not each.comes_with):
        backends = [each for each in frameworks if each.comes_with == framework.name]
        companions = [each for each in catalog.companions.values() if each.framework == framework.name]
        for known in (*backends, framework, *sorted(companions, key=lambda each: each.optional)):
            # ldd cannot judge a framework that brings its own CUDA, as that loads some of it by hand.
            yield {"name": known.module, "libraries": [] if framework.brings_cuda else list(known.libraries)}
