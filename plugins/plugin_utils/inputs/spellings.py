"""Reads what a requirement for pip says of a framework or a companion: tensorflow-gpu, jax[cuda12], cupy-cuda11x."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from ..model.catalog import Catalog, Companion, Framework, Software
from ..model.spec import Spec, pinned

# As in cuda12, cuda11x, cuda102, cu118 and pt21cu121.
_CUDA_TAG = re.compile(r"(?<![a-z])cu(?:da)?(1\d|[89])(\d?)")
_LOCAL_PART = re.compile(r"\+[\w.-]+")


def spec_of(wanted: Requirement, known: Software, catalog: Catalog) -> Spec:
    """Return the SPEC that asks for the same release."""
    versions = str(wanted.specifier)
    if not _has_variants(known, catalog):
        versions = _LOCAL_PART.sub("", versions)
    for_cpu = isinstance(known, Framework) and ("cpu" in _extras(wanted) or wanted.name.endswith("-cpu"))
    return Spec(known.name, SpecifierSet(versions), wanted.url, for_cpu)


def cuda_in_name(package: str) -> Spec | None:
    """Return the CUDA that a package's name, or any other part of a requirement, is tagged with."""
    tag = _CUDA_TAG.search(package)
    return pinned("cuda", ".".join(filter(None, tag.groups()))) if tag else None


def cuda_beside_name(wanted: Requirement, known: Software, catalog: Catalog) -> Spec | None:
    """Return the CUDA that a requirement's extras name, or the local part of its version."""
    local_parts = [] if _has_variants(known, catalog) else _LOCAL_PART.findall(str(wanted.specifier))
    return cuda_in_name(" ".join([*sorted(_extras(wanted) - other_extras(wanted, known)), *local_parts]))


def other_extras(wanted: Requirement, known: Software) -> set[str]:
    """Return the extras that do not just choose between a framework's builds."""
    choosing = ("cpu", *known.gpu_extras) if isinstance(known, Framework) else ()
    return {extra for extra in _extras(wanted) if not any(fnmatchcase(extra, pattern) for pattern in choosing)}


def _extras(wanted: Requirement) -> set[str]:
    return {canonicalize_name(extra) for extra in wanted.extras}


def _has_variants(known: Software, catalog: Catalog) -> bool:
    """Tell whether the local part of its version names one of the catalog's builds, as in 2.4.1+cu118."""
    framework = catalog.framework_of(known.name)
    if not framework or not framework.source_order:
        return False
    return not (isinstance(known, Companion) and known.optional) or known.name in framework.index_packages
