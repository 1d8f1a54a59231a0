"""SPECs: the things that a user cares about, written as for pip."""

from __future__ import annotations

import re
from collections.abc import Iterable

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from ..model.catalog import LIBRARIES, TOOL_NAMES, Catalog, Software
from ..model.errors import BadInput, did_you_mean, listed
from ..model.layer_kinds import LAYER_KINDS
from ..model.spec import Spec
from ..model.values import user_path
from .requirements import check_url
from .spellings import cuda_beside_name, cuda_in_name, other_extras, spec_of

# Swap is applied first, but listed last.
SYSTEM_NAMES = tuple(sorted(LAYER_KINDS, key=lambda name: name == "swap"))
_ALIASES = {
    "cuda-toolkit": "cuda",
    "cudatoolkit": "cuda",
    "nvidia-driver": "driver",
    "nvidia-container-toolkit": "container-toolkit",
    "jupyterlab": "jupyter",
    "py": "python",
}
_CONTAINER_WORDS = re.compile(r"docker|podman|container|^(cri-?o|cdi|(nvidia-)?ctk)$")
_CONTAINER_HINT = " To give containers the GPUs, use --system container-toolkit. It installs no Docker or other engine."
_SWAP_SIZE = re.compile(r"(\d{1,7}) ?([MG])i?B?", re.IGNORECASE)


def stack_names(catalog: Catalog) -> tuple[str, ...]:
    """Return the names that a stack's SPECs may have."""
    return (*catalog.frameworks, *LIBRARIES, *TOOL_NAMES, *catalog.companions)


def parse_stack_specs(typed: tuple[str, ...], catalog: Catalog) -> tuple[Spec, ...]:
    return _merged(spec for item in _regrouped(typed) for spec in parse_stack_spec(item, catalog))


def parse_system_specs(typed: tuple[str, ...]) -> tuple[Spec, ...]:
    return _merged(map(parse_system_spec, _regrouped(typed)))


def parse_stack_spec(typed: str, catalog: Catalog) -> list[Spec]:
    """Return the SPEC and, if it is spelt with its CUDA as jax[cuda12] is, one for that."""
    name, requirement = _parsed(typed, catalog)
    known = catalog.software_of(name)
    if known and _is_spec_name(name, known) and not (requirement.url or requirement.marker):
        requirement.name = name
        if not other_extras(requirement, known):
            cuda = cuda_in_name(name) or cuda_beside_name(requirement, known, catalog)
            return [spec_of(requirement, known, catalog), *filter(None, [cuda])]
        name = known.name
    if name not in stack_names(catalog):
        raise BadInput(f"{typed!r} is not a SPEC here.{_stack_hint(name, catalog)}")
    return [_spec(typed, name, requirement, catalog)]


def _is_spec_name(name: str, known: Software) -> bool:
    return name == known.name or known.packages_are_alike


def parse_system_spec(typed: str) -> Spec:
    if swap := re.fullmatch(r"swap(?![a-z])( *=?=? *)(.*)", typed, re.IGNORECASE | re.DOTALL):
        return _swap(typed, swap[2]) if swap[1] or swap[2] else Spec("swap")
    name, requirement = _parsed(typed, None)
    if name not in SYSTEM_NAMES:
        hint = _CONTAINER_HINT if _CONTAINER_WORDS.search(name) else _hint(name, SYSTEM_NAMES)
        raise BadInput(f"{typed!r} is not a SPEC here.{hint}")
    return _spec(typed, name, requirement, None)


def with_version(name: str, typed: str, catalog: Catalog | None = None) -> str:
    """Return the SPEC for what a version variable holds: 11.8, >=11, or as people also write it, cu118 and CUDA 11.8.

    The version of a framework or a companion needs the catalog, which knows their names.
    """
    if typed[:1].isdigit():
        return f"{name}=={typed}"
    if re.match(r"$|[=<>!~@]", typed):
        return name + typed
    number = re.sub(r"^[vr](?=\d)", "", typed, flags=re.IGNORECASE)
    whole = f"{name}=={number}" if number != typed else _as_for_pip(typed, catalog)
    if _proper_name(re.split(r"[^\w-]", whole)[0], catalog) != _proper_name(name, catalog):
        raise BadInput(f"{typed!r} is not a version of {name}. Give a number or a range, or none for the best fit.")
    return whole


def swap_mebibytes(typed: str) -> int:
    """Return the MiB of a swap size such as 4G or 512M."""
    size = _SWAP_SIZE.fullmatch(typed)
    if not size or not int(size[1]):
        raise BadInput(f"{typed!r} is not a swap size. Write one such as 4G or 512M.")
    return int(size[1]) * (1024 if size[2].upper() == "G" else 1)


def _swap(typed: str, size_text: str) -> Spec:
    size = _SWAP_SIZE.fullmatch(size_text)
    if not size:
        raise BadInput(f"{typed!r} is not a swap size. Write a whole number and its unit: swap==4G or swap==1536M.")
    return Spec("swap", SpecifierSet(f"==={size[1]}{size[2].upper()}"))


def _merged(specs: Iterable[Spec]) -> tuple[Spec, ...]:
    """Return one Spec for each name, in the order typed: `torch>=2 torch<2.4` is one range."""
    merged: dict[str, Spec] = {}
    for spec in specs:
        if earlier := merged.get(spec.name):
            if earlier != spec and (earlier.url or spec.url):
                raise BadInput(f"{spec.name} is given twice, as {earlier} and as {spec}.")
            spec &= earlier
        merged[spec.name] = spec
    return tuple(merged.values())


def _regrouped(typed: tuple[str, ...]) -> list[str]:
    """Return one SPEC to an item: a shell splits `CUDA 11.8` in two, and a variable may hold `torch nvcc` as one."""
    words: list[str] = []
    for item in typed:
        for part in [item] if "@" in item else re.split(r"(?i)[,\s]+(?![MG]i?B\b|[\w,-]*\])(?=[a-z]{2})", item):
            follows_name = words and (re.fullmatch(r"[A-Za-z_-]+", words[-1]) or words[-1].endswith(("=", "<", ">")))
            if follows_name and re.match(r"[\d=<>!~]", part):
                words[-1] += part
            elif words and re.search(r"[=<>][\d.*]+$", words[-1]) and re.match(r"[<>]|[!~]=", part):
                words[-1] += f",{part}"  # YAML ends an item of [torch>=2,<2.4] at the comma.
            else:
                words.append(part)
    return words


def _parsed(typed: str, catalog: Catalog | None) -> tuple[str, Requirement]:
    """Return a SPEC's proper name, and the SPEC as pip would read it."""
    check_url(typed)
    try:
        requirement = Requirement(_as_for_pip(typed, catalog))
        for clause in requirement.specifier:
            Version(clause.version.removesuffix(".*"))
    except (InvalidRequirement, ValueError):
        if "#" in typed:
            raise BadInput(f"{typed!r} is not a SPEC. If # starts a comment, put that on a line of its own.") from None
        raise BadInput(
            f"{typed!r} is not a SPEC. Write it as for pip: torch==1.7.1, 'torch>=2.4', cuda==12.4."
        ) from None
    return _proper_name(requirement.name, catalog), requirement


def _spec(typed: str, name: str, requirement: Requirement, catalog: Catalog | None) -> Spec:
    if requirement.extras or requirement.marker:
        raise BadInput(f"{typed!r} is not a SPEC: one takes a version, but no extras or markers.")
    if not requirement.url:
        return Spec(name, requirement.specifier)
    if not catalog:
        raise BadInput(f"{typed!r}: a system layer cannot come from a URL. For your own downloads, use --files.")
    takers = [known.name for known in catalog.frameworks.values() if known.takes_url]
    if name not in takers:
        raise BadInput(f"{typed!r}: only {listed(takers)} can come from a URL.")
    return Spec(name, requirement.specifier, _wheel_url(requirement.url))


def _proper_name(typed: str, catalog: Catalog | None) -> str:
    name: str = canonicalize_name(typed)
    software = catalog.software.values() if catalog else ()
    return next((known.name for known in software if name in known.aliases), _ALIASES.get(name, name))


def _as_for_pip(typed: str, catalog: Catalog | None) -> str:
    """Rewrite the other usual spellings: cu118, cu12, CUDA 11.8, torch=1.7.1, python3.8, py310."""
    if match := re.fullmatch(r"(?:cu|cuda|cuda==?cu)(1\d|[2-9])(\d?)", typed, re.IGNORECASE):
        return f"cuda=={match[1]}.{match[2]}".rstrip(".")
    if match := re.fullmatch(r"(?:py|python|cp)3(\d\d?)", typed, re.IGNORECASE):
        return f"python==3.{match[1]}"
    names = (*SYSTEM_NAMES, *(stack_names(catalog) if catalog else TOOL_NAMES))
    match = re.fullmatch(r"([a-z][a-z_-]*?)\s*[=-]?\s*v?(\d[\w.+*]*)", typed, re.IGNORECASE)
    # A name from a user's catalog may itself hold digits, as torch2trt does.
    if match and _is_among(names, match[1], catalog) and not _is_among(names, typed, catalog):
        return f"{canonicalize_name(match[1])}=={match[2]}"
    return typed


def _is_among(names: tuple[str, ...], typed: str, catalog: Catalog | None) -> bool:
    name = _proper_name(typed, catalog)
    known = catalog.software_of(name) if catalog else None
    return name in names or bool(known and _is_spec_name(name, known))


def _wheel_url(url: str) -> str:
    if "://" in url:
        return url
    path = user_path(url)
    if not path.is_file():
        raise BadInput(f"There is no wheel at {url}.")
    return path.resolve().as_uri()


def _stack_hint(name: str, catalog: Catalog) -> str:
    known, variant = catalog.software_of(name), re.search(r"-cu(?:da)?(\d{1,2})(\d)(?:mkl)?$", name)
    if known and variant and (framework := catalog.framework_of(known.name)):
        return f" Write {framework.name} cuda=={variant[1]}.{variant[2]}."
    if name in SYSTEM_NAMES:
        return f" It is a system layer: use --system {name}."
    hint = _hint(name, stack_names(catalog))
    return hint if name[0].isdigit() else f"{hint} Add other packages with --with."


def _hint(name: str, names: tuple[str, ...]) -> str:
    if name[0].isdigit():
        return " Join a version to its name, as in cuda==11.8."
    return did_you_mean(name, names) or f" The names are {listed(names)}."
