"""How to install CUDA, cuDNN or TensorRT, and what their planners share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from ..model.distributions import Distribution
from ..model.errors import BadInput, listed
from ..model.layer import Layer
from ..model.layer_kinds import LAYER_KINDS, TOOLKIT_LAYERS
from ..model.request import Request
from ..model.versions import at_least
from .layer import LayerContext, nvidia_source, nvidia_url, planned_layer
from .nvidia_files import NvidiaFile, recognised, resembles

TITLES = {name: LAYER_KINDS[name].title for name in TOOLKIT_LAYERS}
PAGES = {
    "cuda": "https://developer.nvidia.com/cuda-toolkit-archive",
    "cudnn": "https://developer.nvidia.com/cudnn-archive",
    "tensorrt": "https://developer.nvidia.com/tensorrt/download",
}
_DRIVERS = ("cuda-drivers*", "nvidia-driver", "nvidia-driver-[0-9]*", "nvidia-[0-9]*", "nvidia-open", "nvidia-*dkms*")
# Each of the three roles has templates of these names.
PROFILE_TEMPLATE, LOADER_TEMPLATE = "profile.sh.j2", "ld.so.conf.j2"


@dataclass
class InstallSpec:
    """The `spec` of such a layer. roles/_common/tasks/nvidia_software.yml works through it in this order."""

    name: str
    claims: list[str] = field(default_factory=list)
    uploads: list[dict[str, str]] = field(default_factory=list)
    payload: list[dict[str, str]] = field(default_factory=list)  # to unpack: a url or a path, and a sha256 if known
    sources: list[dict[str, Any]] = field(default_factory=list)
    carrier: dict[str, list[str]] | None = None  # packages or debs that hold a repository
    components: list[str] = field(default_factory=list)
    pins: list[dict[str, Any]] = field(default_factory=list)
    packages: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    debs: list[str] = field(default_factory=list)
    unpack: dict[str, str] | None = None
    files: dict[str, str] = field(default_factory=dict)  # by path, the role's template
    links: dict[str, str] = field(default_factory=dict)
    expects: dict[str, str] = field(default_factory=dict)  # globs of package versions, by which drift is seen
    proof: dict[str, Any] = field(default_factory=dict)

    @property
    def cache(self) -> str:
        return f"/var/cache/dlstack/{self.name}"

    def as_json(self) -> dict[str, Any]:
        return {**asdict(self), "title": TITLES[self.name], "cache": self.cache, "forbid": list(_DRIVERS)}

    def upload(self, file: NvidiaFile, request: Request) -> str:
        """Have the user's file copied to the host, and return its path there."""
        self.uploads.append({"from": f"{request.files_folder}/{file.given}", "to": f"{self.cache}/{file.name}"})
        return self.uploads[-1]["to"]

    def obtain(self, file: NvidiaFile | None, known: Mapping[str, str] | None, request: Request) -> None:
        """Take the user's file, or else the catalog's download. Either must have the catalog's checksum."""
        checksum = {"sha256": known["sha256"]} if known else {}
        if file:
            self.payload.append({"path": self.upload(file, request), **checksum})
        elif known:
            self.payload.append({"url": nvidia_url(request, known["url"]), **checksum})

    def add_repository(self, context: LayerContext, kind: str = "cuda") -> None:
        self.sources += filter(None, [nvidia_source(context.request, context.machine.system, kind)])
        self.shield_driver(context)

    def add_local_repository(self, file: NvidiaFile, context: LayerContext) -> None:
        self.carrier = {"packages": [], "debs": [self.upload(file, context.request)]}
        self.shield_driver(context)

    def shield_driver(self, context: LayerContext) -> None:
        """NVIDIA's repositories have drivers too, which the next `apt upgrade` would take over the distribution's."""
        state = context.machine.state
        from_nvidia = any(name.startswith(("cuda-keyring", "cuda-drivers", "nvidia-open")) for name in state.packages)
        shield = {"packages": ["*"], "release": "l=NVIDIA CUDA", "priority": 100}
        ours = context.driver.action == "install" or state.driver_is_ours
        if state.driver_packages and not (from_nvidia or ours or shield in self.pins):
            self.pins.append(shield)

    @property
    def first_url(self) -> str | None:
        """The address of the first thing to be fetched from NVIDIA."""
        addresses = [*(source["key"] for source in self.sources), *(file.get("url") for file in self.payload)]
        return next(filter(None, addresses), None)


def asked_source(request: Request, name: str) -> str:
    source, known = request.source_of(name), ("auto", *LAYER_KINDS[name].sources)
    if source not in known:
        raise BadInput(
            f"{TITLES[name]} cannot come from the source {source!r}, only from {listed(known, 'or')}. "
            f"To give one layer its own: --system-source {name}=auto."
        )
    return source


def users_files(request: Request, system: Distribution, name: str) -> list[NvidiaFile]:
    """Return the user's files that can serve this layer. Those for another OS come last, if a source was named."""
    source = asked_source(request, name)
    kinds = {"runfile": ("runfile", "patch")}.get(source, (source,))
    files = [file for file in recognised(request.files) if file.layer == name]
    admitted = [file for file in files if source in ("auto", "files") or file.kind in kinds]
    foreign = [file for file in admitted if file.os not in (None, system.nvidia)]
    return [file for file in admitted if file not in foreign] + ([] if source == "auto" else foreign)


def repository_span(name: str, system: Distribution) -> tuple[str, ...]:
    """Return the first release in NVIDIA's repository for this OS, and the last unless more are coming."""
    return {"cuda": system.nvidia_toolkits, "cudnn": system.nvidia_cudnn, "tensorrt": system.nvidia_tensorrt}[name]


def in_repository(name: str, version: str, system: Distribution) -> bool:
    span = repository_span(name, system)
    return bool(span) and at_least(version, span[0]) and all(at_least(last, version) for last in span[1:])


def kept(context: LayerContext, name: str, version: str, beside: Mapping[str, Any]) -> Layer | None:
    """Return the layer as it was installed, if it still serves. That needs neither the files nor NVIDIA's site."""
    state, source = context.machine.state, asked_source(context.request, name)
    before = state.layer(name)
    if not before or not state.ledgers[name]["intact"] or before["version"] != version:
        return None
    spec = before["spec"]
    same_source = source in ("auto", before["source"]) or before["source"] == "installed"
    whole = all(fnmatchcase(state.packages.get(package, ""), wanted) for package, wanted in spec["expects"].items())
    same_toolkit = all(spec["proof"][key] == value for key, value in beside.items())
    if whole and same_toolkit and (same_source or (source == "files" and spec["uploads"])):
        return planned_layer(name, version, before["source"], "keep", spec)
    return None


def missing(context: LayerContext, name: str, version: str, files: Sequence[str], conjunction: str = "or") -> str:
    folder = context.request.files_folder
    silent = "" if context.machine.nvidia_answers else " NVIDIA's site does not answer this host."
    where = f"put it in {folder}" if folder else "give its folder with --files"
    taken = {file.given for file in recognised(context.request.files) if conjunction == "and" and file.is_of(version)}
    near = [given for given in context.request.files if resembles(given) == name and given not in taken]
    return (
        f"{TITLES[name]} {version} needs {listed(files, conjunction)}.{silent} Get it from {PAGES[name]}, and {where}."
        + (f" Of no use for it: {listed(near)}." if near else "")
    )


def unused(context: LayerContext, name: str, version: str, spec: InstallSpec) -> Iterable[str]:
    """Name the user's files that were not used, as silence about them would look like a fault."""
    used = {upload["from"].rpartition("/")[2] for upload in spec.uploads}
    if others := [given for given in context.request.files if resembles(given) == name and given not in used]:
        yield f"Not used for {TITLES[name]} {version}: {listed(others)}."
