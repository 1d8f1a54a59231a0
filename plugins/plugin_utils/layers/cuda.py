"""Plans the system's CUDA toolkit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..model.catalog import Cuda
from ..model.layer import Layer
from ..model.platform import PLATFORM
from ..model.versions import at_least, numbers, series
from ..solver.machine import Machine
from .install_spec import (
    LOADER_TEMPLATE,
    PROFILE_TEMPLATE,
    InstallSpec,
    asked_source,
    in_repository,
    kept,
    missing,
    unused,
    users_files,
)
from .layer import LayerContext, planned_layer
from .nvidia_files import NvidiaFile, recognised

DEFAULT = "/usr/local/cuda"
DISTRIBUTION_PACKAGE = "nvidia-cuda-toolkit"
# MiB, with room to spare, from each major on.
_SIZES = {12: 9000, 11: 7000, 0: 4000}
# The package names of cuBLAS 10 serve two series, and apt would give 10.1 the build for 10.2.
_PINS = {"10.1": [{"packages": ["libcublas10", "libcublas-dev"], "version": "10.2.1.243-1"}]}


def installed_toolkits(machine: Machine) -> dict[str, str]:
    """Return the folder of each series. The default toolkit comes first, then the newest."""
    state = machine.state
    # Not cuda-12.4.bak or the like, which the user has put aside.
    homes = [home for home in state.toolkits if re.fullmatch(rf"{DEFAULT}-\d+(\.\d+)+", home)]
    found: dict[str, str] = {}
    for home in sorted(homes, key=lambda home: (home == state.default_toolkit, numbers(state.toolkits[home])))[::-1]:
        found.setdefault(series(state.toolkits[home]), home)
    if DISTRIBUTION_PACKAGE in state.packages:
        found.setdefault(series(state.packages[DISTRIBUTION_PACKAGE]), "/usr")
    return found


def cuda_layer(context: LayerContext) -> Layer:
    cuda = context.request.catalog.cuda[context.versions["cuda"]]
    there = installed_toolkits(context.machine).get(cuda.series)
    if there and (layer := kept(context, "cuda", cuda.series, {})):
        return layer
    files = [file for file in users_files(context.request, context.machine.system, "cuda") if file.is_of(cuda.series)]
    source, spec = _source(cuda, there, files, context), InstallSpec("cuda")
    if there and source == "installed":
        home = there
    else:
        home = "/usr" if source == "distribution" else f"{DEFAULT}-{cuda.series}"
    if source == "runfile":
        _from_runfile(cuda, files, home, spec, context)
    elif source == "distribution":
        spec.components, spec.packages = list(context.machine.system.components), [DISTRIBUTION_PACKAGE]
    elif source != "installed":
        _from_packages(cuda, files, source, spec, context)
    # Debian's toolkit brings an older g++ of its own, but its nvcc still asks the default gcc about C++ first.
    spec.packages.append("g++")
    _environment(cuda, home, spec, context)
    spec.proof = {"versions": {"cuda": cuda.series}, "toolkit": home, "archs": list(cuda.archs), "home": None}
    size = (
        0 if source == "installed" else next(mib for major, mib in _SIZES.items() if numbers(cuda.series)[0] >= major)
    )
    return planned_layer(
        "cuda",
        cuda.series,
        source,
        spec=spec.as_json(),
        notes=(*unused(context, "cuda", cuda.series, spec), *_notes(home, source, spec, context)),
        problems=tuple(_problems(cuda, source, spec, context)),
        # A runfile is kept, copied, extracted and installed under /var before the toolkit moves to its place.
        disk={home: size, "/var": size * 3 if source == "runfile" else size // 2},
        licence=f"The installer of CUDA {cuda.series}" if source == "runfile" else None,
        probe_url=spec.first_url if asked_source(context.request, "cuda") == "auto" else None,
    )


def _source(cuda: Cuda, there: str | None, files: Sequence[NvidiaFile], context: LayerContext) -> str:
    machine, asked = context.machine, asked_source(context.request, "cuda")
    system, packages, tag = machine.system, machine.state.packages, cuda.series.replace(".", "-")
    half_installed = f"cuda-nvcc-{tag}" in packages and f"cuda-toolkit-{tag}" not in packages
    same_kind = asked == "auto" or (asked == "distribution") == (there == "/usr")
    if there and same_kind and not half_installed:
        return "installed"
    if asked not in ("auto", "files"):
        return asked
    if given := next((file.kind for file in files if file.kind != "patch"), None):
        return given
    if asked == "files":
        return "files"
    if machine.nvidia_answers and in_repository("cuda", cuda.series, system):
        return "nvidia"
    return "distribution" if cuda.series == system.toolkit else "runfile"


def _from_packages(
    cuda: Cuda, files: Sequence[NvidiaFile], source: str, spec: InstallSpec, context: LayerContext
) -> None:
    # Not cuda or cuda-X-Y, which bring a driver.
    spec.packages = [f"cuda-toolkit-{cuda.series.replace('.', '-')}"]
    spec.pins += _PINS.get(cuda.series, [])
    if source == "nvidia":
        spec.add_repository(context)
        # On Debian, its profilers need libraries from contrib.
        spec.components = ["contrib"] if context.machine.system.family == "debian" else []
    elif file := next((file for file in files if file.kind == "local-deb"), None):
        spec.add_local_repository(file, context)


def _from_runfile(cuda: Cuda, files: Sequence[NvidiaFile], home: str, spec: InstallSpec, context: LayerContext) -> None:
    runfiles = sorted((file for file in files if file.kind == "runfile"), key=lambda file: file.version != cuda.release)
    given = next(iter(runfiles), None)
    release = given.version if given else cuda.release
    # The catalog's checksum and patches are for one release of the series.
    runfile, known_patches = (cuda.runfile, cuda.patches) if release == cuda.release else (None, ())
    patches = [file for file in files if file.kind == "patch" and (file.is_of(release) or cuda.series == "10.2")]
    spec.obtain(given, runfile, context.request)
    for known in known_patches:
        versions = [file.version for file in recognised([known["url"].rpartition("/")[2]])]
        spec.obtain(next((file for file in patches if file.version in versions), None), known, context.request)
    if spec.payload and not known_patches:
        for patch in sorted(patches, key=lambda file: numbers(file.version)):
            spec.obtain(patch, None, context.request)
    spec.claims.append(home)
    spec.unpack = {"home": home, "series": cuda.series}
    spec.optional = ["libxml2" if at_least(cuda.series, "10.1") else "perl"]


def _environment(cuda: Cuda, home: str, spec: InstallSpec, context: LayerContext) -> None:
    own = home != "/usr"
    spec.files["/etc/profile.d/dlstack-cuda.sh"] = PROFILE_TEMPLATE
    # Series of one major share library names, and the loader takes the first file's.
    spec.files["/etc/ld.so.conf.d/000-dlstack-cuda.conf"] = LOADER_TEMPLATE
    if own:
        spec.files[f"/etc/ld.so.conf.d/dlstack-cuda-{cuda.series}.conf"] = LOADER_TEMPLATE
    if own and context.machine.state.default_toolkit not in (home, DEFAULT):
        # Claimed first, because NVIDIA's packages make it too.
        spec.claims.append(DEFAULT)
        spec.links[DEFAULT] = home


def _notes(home: str, source: str, spec: InstallSpec, context: LayerContext) -> Iterator[str]:
    if source == "installed":
        yield f"The CUDA toolkit in {home} is used as it is."
    if context.machine.state.default_toolkit == DEFAULT and home != DEFAULT:
        yield f"{DEFAULT} is a folder of its own, and stays. CUDA_HOME will be {home}."
    for file in spec.payload:
        if "sha256" not in file:
            yield f"The catalog has no checksum for {file['path'].rpartition('/')[2]}, so it is run as you gave it."


def _problems(cuda: Cuda, source: str, spec: InstallSpec, context: LayerContext) -> Iterator[str]:
    machine, system = context.machine, context.machine.system
    runfile = cuda.runfile["url"].rpartition("/")[2] if cuda.runfile else f"cuda_{cuda.release}_linux.run"
    local = f"cuda-repo-{system.nvidia or 'OS'}-{cuda.series.replace('.', '-')}-local*_{PLATFORM.debian}.deb"
    downloads = [file["url"].rpartition("/")[2] for file in spec.payload if "url" in file]
    if source == "files":
        yield missing(context, "cuda", cuda.series, [runfile, local])
    elif source == "local-deb" and not spec.carrier:
        yield missing(context, "cuda", cuda.series, [local])
    elif source == "runfile" and (not spec.payload or (downloads and not machine.nvidia_answers)):
        yield missing(context, "cuda", cuda.series, downloads or [runfile], "and")
    elif source == "nvidia" and not spec.sources:
        yield f"NVIDIA has no repository for {system.name}. Use --system-source cuda=runfile."
    elif source == "distribution" and cuda.series != system.toolkit:
        has = f"CUDA {system.toolkit}" if system.toolkit else "no CUDA package that dlstack knows"
        yield f"{system.name} has {has}, not CUDA {cuda.series}. Ask for that, or for another source."
    elif source == "distribution" and _driver_is_unpackaged(context):
        yield (
            f"{system.name}'s CUDA package brings the libraries of its own driver, which would break the one that "
            "runs here. Use --system-source cuda=nvidia, or cuda=runfile."
        )
    if source == "runfile" and cuda.series == system.toolkit and not at_least(cuda.max_gcc or "99", system.gcc or "0"):
        yield (
            f"CUDA {cuda.series} takes gcc up to {cuda.max_gcc}, and only {system.name}'s own package brings that. "
            "Use --system-source cuda=distribution."
        )


def _driver_is_unpackaged(context: LayerContext) -> bool:
    state, offer = context.machine.state, context.driver.offer
    if context.driver.action == "install":
        return bool(offer and not offer.packages)
    return state.runfile_driver
