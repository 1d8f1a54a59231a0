"""SPECs: the things that a user cares about, written as for pip."""

from __future__ import annotations

import re

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from ..model.catalog import COMPONENTS
from ..model.errors import BadInput, did_you_mean, listed
from ..model.spec import Spec
from ..model.values import user_path
from .requirements import check_url

STACK_NAMES = (*COMPONENTS, "cuda", "python", "nvcc", "jupyter", "torchvision", "cupy", "numpy", "gcc")
SYSTEM_NAMES = ("driver", "cuda", "cudnn", "tensorrt", "swap")
_ALIASES = {
    "pytorch": "torch",
    "cuda-toolkit": "cuda",
    "cudatoolkit": "cuda",
    "nvidia-driver": "driver",
    "jupyterlab": "jupyter",
    "py": "python",
}


def with_version(name: str, typed: str) -> str:
    """The SPEC for what a version variable holds: 11.8, >=11, or as people also write it, cu118 and CUDA 11.8."""
    if re.match(r"$|[\d=<>!~@]", typed):
        return f"{name}{'==' * typed[:1].isdigit()}{typed}"
    number = re.sub(r"^[vr](?=\d)", "", typed, flags=re.IGNORECASE)
    whole = f"{name}=={number}" if number != typed else _as_for_pip(typed)
    named = canonicalize_name(re.split(r"[^\w-]", whole)[0])
    if _ALIASES.get(named, named) != _ALIASES.get(name.lower(), name.lower()):
        raise BadInput(f"{typed!r} is not a version of {name}. Give a number or a range, or none for the best fit.")
    return whole


def parse_specs(typed: tuple[str, ...], names: tuple[str, ...] = STACK_NAMES) -> tuple[Spec, ...]:
    """One Spec a name, in the order typed; `torch>=2 torch<2.4` is one range."""
    merged: dict[str, Spec] = {}
    for spec in (parse_spec(item, names) for item in _regrouped(typed)):
        if earlier := merged.get(spec.name):
            if earlier != spec and (earlier.url or spec.url):
                raise BadInput(f"{spec.name} is given twice, as {earlier} and as {spec}.")
            spec = Spec(spec.name, earlier.versions & spec.versions, spec.url)
        merged[spec.name] = spec
    return tuple(merged.values())


def _regrouped(typed: tuple[str, ...]) -> list[str]:
    """A SPEC to an item, where a shell has split `CUDA 11.8` in two, or a variable holds `torch nvcc` as one."""
    words: list[str] = []
    for item in typed:
        for part in [item] if "@" in item else re.split(r"(?i)[,\s]+(?![MG]i?B\b)(?=[a-z]{2})", item):
            follows_name = words and (re.fullmatch(r"[A-Za-z_-]+", words[-1]) or words[-1].endswith(("=", "<", ">")))
            if follows_name and re.match(r"[\d=<>!~]", part):
                words[-1] += part
            elif words and re.search(r"[=<>][\d.*]+$", words[-1]) and re.match(r"[<>]|[!~]=", part):
                words[-1] += f",{part}"  # YAML ends an item of [torch>=2,<2.4] at the comma.
            else:
                words.append(part)
    return words


def parse_spec(typed: str, names: tuple[str, ...] = STACK_NAMES) -> Spec:
    if "swap" in names and re.match(r"swap(?![a-z])", typed, re.IGNORECASE):
        return _swap(typed)
    check_url(typed)
    try:
        requirement = Requirement(_as_for_pip(typed))
        for clause in requirement.specifier:
            Version(clause.version.removesuffix(".*"))
    except (InvalidRequirement, ValueError):
        if "#" in typed:
            raise BadInput(f"{typed!r} is not a SPEC. If # starts a comment, put that on a line of its own.") from None
        raise BadInput(
            f"{typed!r} is not a SPEC. Write it as for pip: torch==1.7.1, 'torch>=2.4', cuda==12.4."
        ) from None
    name: str = canonicalize_name(requirement.name)
    name = _ALIASES.get(name, name)
    if name not in names:
        raise BadInput(f"{typed!r} is not a SPEC here.{_hint(name, names)}")
    if requirement.extras or requirement.marker:
        raise BadInput(f"{typed!r} is not a SPEC: one takes a version, but no extras or markers.")
    if requirement.url and name != "torch":
        raise BadInput(f"{typed!r}: only torch can come from a URL.")
    return Spec(name, requirement.specifier, _wheel_url(requirement.url) if requirement.url else None)


def _swap(typed: str) -> Spec:
    size = re.fullmatch(r"swap(?: *=?=? *(\d+) ?([MG])i?B?)?", typed, re.IGNORECASE)
    if not size:
        raise BadInput(f"{typed!r} is not a swap size. Write a whole number and its unit: swap==4G or swap==1536M.")
    return Spec("swap", SpecifierSet(f"==={size[1]}{size[2].upper()}" if size[1] else ""))


def _as_for_pip(typed: str) -> str:
    """Rewrite the other usual spellings: cu118, cu12, CUDA 11.8, torch=1.7.1, python3.8, py310."""
    if match := re.fullmatch(r"(?:cu|cuda|cuda==?cu)(1\d|[2-9])(\d?)", typed, re.IGNORECASE):
        return f"cuda=={match[1]}.{match[2]}".rstrip(".")
    if match := re.fullmatch(r"(?:py|python|cp)3(\d\d?)", typed, re.IGNORECASE):
        return f"python==3.{match[1]}"
    if match := re.fullmatch(r"([a-z][a-z_-]*?)\s*[=-]?\s*v?(\d[\w.+*]*)", typed, re.IGNORECASE):
        name = canonicalize_name(match[1])
        if _ALIASES.get(name, name) in (*STACK_NAMES, *SYSTEM_NAMES):
            return f"{name}=={match[2]}"
    return typed


def _wheel_url(url: str) -> str:
    if "://" in url:
        return url
    path = user_path(url)
    if not path.is_file():
        raise BadInput(f"There is no wheel at {url}.")
    return path.resolve().as_uri()


def _hint(name: str, names: tuple[str, ...]) -> str:
    if name[0].isdigit():
        return " Join a version to its name, as in cuda==11.8."
    if match := re.fullmatch(r"(mxnet|cupy)-cu(?:da)?(\d{1,2})(\d)(?:mkl)?", name):
        return f" Write {'mxnet' if match[1] == 'mxnet' else 'chainer'} cuda=={match[2]}.{match[3]}."
    if name in SYSTEM_NAMES:
        return f" It is a system layer: use --system {name}."
    other = " Add other packages with --with." if names is STACK_NAMES else ""
    return (did_you_mean(name, names) or f" The names are {listed(names)}.") + other
