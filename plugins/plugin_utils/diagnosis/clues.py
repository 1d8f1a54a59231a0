"""Reads versions and names out of a log, and works out what follows from them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence

from ..catalog.drivers import fabric_manager_package
from ..catalog.lookup import gpu_by_id, gpu_by_id_range, gpu_by_name
from ..model.catalog import Catalog
from ..model.gpus import Gpu
from ..model.platform import PLATFORM
from ..model.versions import code_for, numbers, span
from .knowledge import knowledge


class Quoted(str):
    """Shell commands that are already quoted, and that a fix takes as they are."""


# By the names that the catalog's fixes use. A tuple stands for several words.
Clues = Mapping[str, str | tuple[str, ...]]
_Clue = tuple[str, str]


def read_clues(texts: Sequence[str], catalog: Catalog) -> Clues:
    """Return the clues in some parts of a log, of which the evidence comes first."""
    found: dict[str, str] = {}
    for name, patterns in knowledge().clues.items():
        # The library at fault is the one in the evidence, not one that loaded well nearby.
        places = texts[:1] if name == "library" else texts
        matches = (re.search(pattern, text) for text in places for pattern in patterns)
        if match := next(filter(None, matches), None):
            found[name] = match[1]
    found |= dict(_normalised(found, catalog))
    if "cupy_packages" not in found:
        return found
    packages = tuple(re.findall(r"[\w-]+", found["cupy_packages"]))
    keep = next((name for name in packages if name != "cupy"), packages[0])
    return {**found, "cupy_packages": packages, "cupy_to_keep": keep}


def _normalised(found: Mapping[str, str], catalog: Catalog) -> Iterator[_Clue]:
    """Yield the clues that a log spells in its own way, as dlstack spells them."""
    if "framework" in found:
        yield "framework", found["framework"].lower()
    if "os" in found:
        yield "os", found["os"].replace(" GNU/Linux", "")
    for name in ("build_cuda", "capability"):
        if found.get(name, "").isdigit():
            yield name, f"{found[name][:-1]}.{found[name][-1]}"
    if found.get("driver_cuda", "").isdigit() and (code := int(found["driver_cuda"])):
        yield "driver_cuda", f"{code // 1000}.{code % 1000 // 10}"
    if "capability" in found:
        yield "gpu", _arch(found["capability"])
    elif gpu := _gpu_in(found, catalog):
        yield "gpu", gpu.name if gpu.name in catalog.gpus else _arch(gpu.capability)
        yield "capability", gpu.capability


def _gpu_in(found: Mapping[str, str], catalog: Catalog) -> Gpu | None:
    device = found.get("pci_id", "").lower()
    if device and (gpu := gpu_by_id(device, catalog) or gpu_by_id_range(device, catalog)):
        return gpu
    return gpu_by_name(found.get("gpu_name", ""), catalog)


def _arch(capability: str) -> str:
    return "sm_" + capability.replace(".", "")


def with_consequences(clues: Clues, catalog: Catalog) -> Clues:
    """Return the clues, and what follows from them. `framework` stays only if dlstack can install it."""
    given = {name: value for name, value in clues.items() if isinstance(value, str)}
    follows: dict[str, str | tuple[str, ...]] = {"machine": PLATFORM.machine}
    for rule in (_of_framework, _of_gpu, _of_library, _of_system, _of_network):
        follows |= dict(rule(given, catalog))
    found = {**follows, **clues}
    if found.get("framework") not in catalog.frameworks:
        found.pop("framework", None)
    return found


def _of_framework(given: Mapping[str, str], catalog: Catalog) -> Iterator[_Clue]:
    framework = given.get("framework", "")
    if framework in given:
        yield "version", given[framework]
    if framework in knowledge().gpu_requirements:
        yield "gpu_requirement", knowledge().gpu_requirements[framework]
    if framework in catalog.frameworks:
        yield f"{framework}_in_use", framework
        if "driver" in given:
            yield "framework_for_driver", framework


def _of_gpu(given: Mapping[str, str], catalog: Catalog) -> Iterator[_Clue]:
    if not (capability := given.get("capability")):
        return
    yield "arch", _arch(capability)
    if compilers := [key for key, cuda in catalog.cuda.items() if capability in cuda.archs]:
        yield "compiling_releases", span(compilers)
    framework = given.get("framework") or next(iter(catalog.frameworks))
    builds = catalog.builds[framework] if framework in catalog.frameworks else ()
    if serving := sorted({build.version for build in builds if code_for(capability, build.archs)}, key=numbers):
        dropped = serving[-1] != max((build.version for build in builds), key=numbers)
        # A range, so that the host's driver can still have its say.
        yield "serving_releases", f"{framework}<={serving[-1]}" if dropped else f"{framework}>={serving[0]}"


def _of_library(given: Mapping[str, str], catalog: Catalog) -> Iterator[_Clue]:
    library = given.get("library", "")
    for pattern, template in knowledge().sonames.items():
        if match := re.fullmatch(pattern, library):
            releases = match.expand(template)
            first, _, last = releases.partition(" to ")
            yield "library_cuda", releases
            yield "library_specs", f"cuda>={first},<={last}" if last else f"cuda=={first}"
            break
    if match := re.fullmatch(r"libcudnn\w*\.so\.(\d+).*", library):
        yield "cudnn", match[1]
        yield "library_specs", f"cudnn=={match[1]}"
    if match := re.fullmatch(r"libnv(?:infer|onnx|parsers)\w*\.so\.(\d+).*", library):
        yield "tensorrt_requirement", f"tensorrt=={match[1]}.*"


def _of_system(given: Mapping[str, str], catalog: Catalog) -> Iterator[_Clue]:
    if (cuda := catalog.cuda.get(given.get("nvcc", ""))) and cuda.max_gcc:
        yield "max_gcc", cuda.max_gcc
    if driver := given.get("driver"):
        package = fabric_manager_package(numbers(driver)[0], from_nvidia="nvidia_repository" in given)
        yield "fabric_manager", f"{package}={driver}-*"
    if key := repository_key(given.get("nvidia_repository", "")):
        yield "key_file", key["file"]


def _of_network(given: Mapping[str, str], _catalog: Catalog) -> Iterator[_Clue]:
    if "certificate_fault" in given:
        yield "ca_bundle", "/etc/ssl/certs/ca-certificates.crt"
    if "timeout_fault" in given:
        yield "longer_timeout", "300"


def repository_key(repository: str) -> Mapping[str, str] | None:
    """Return the key that signs one of NVIDIA's repositories, such as ubuntu2204."""
    keys = knowledge().repository_keys
    return next((key for pattern, key in keys.items() if re.fullmatch(pattern, repository)), None)
