"""What the catalog holds. docs/catalog.md describes the fields."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

SOURCES = {
    "pypi": "PyPI",
    "pytorch": "PyTorch's index",
    "conda-forge": "conda-forge",
    "nvidia": "NVIDIA",
    "url": "a URL",
    "notebook": "the notebook's own Python",
}
FRAMEWORKS = ("torch", "mxnet", "chainer")
FRAMEWORK_ROLES = {"torch": "pytorch", "mxnet": "mxnet", "chainer": "chainer"}
COMPONENTS = (*FRAMEWORKS, "tensorrt", "cudnn")


@dataclass(frozen=True)
class Gpu:
    name: str
    capability: str
    family: str
    first_driver: str
    modules: tuple[str, ...]
    last_branch: str | None = None
    ids: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    guess: str | None = None  # what was assumed, for a GPU that the catalog lacks


@dataclass(frozen=True)
class Generation:
    capability: str
    name: str
    first_driver: str
    modules: tuple[str, ...]
    last_branch: str | None = None
    id_ranges: tuple[str, ...] = ()


@dataclass(frozen=True)
class DriverBranch:
    branch: str
    newest: str
    status: str
    modules: tuple[str, ...]
    min_kernel: str | None = None
    max_kernel: str | None = None
    runfile: Mapping[str, str] | None = None


@dataclass(frozen=True)
class DriverPackages:
    """One naming of the driver's packages, and where it is found. {branch} stands for the branch."""

    name: str
    origin: str
    systems: Mapping[str, str]  # a distribution's id: its branches, with spaces between
    proprietary: tuple[str, ...] = ()
    open: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()
    if_present: tuple[str, ...] = ()  # some releases have these apart, others within the libraries
    tools: tuple[str, ...] = ()  # numbered apart from the driver
    fabric: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tarball:
    name: str
    version: str
    url: str
    sha256: str


@dataclass(frozen=True)
class Key:
    name: str
    fingerprint: str


@dataclass(frozen=True)
class Cuda:
    series: str
    release: str
    paired_driver: str
    floor_driver: str
    archs: tuple[str, ...]
    min_gcc: str | None = None
    max_gcc: str | None = None
    min_glibc: str | None = None
    max_glibc: str | None = None
    conda: tuple[str, ...] = ()
    runfile: Mapping[str, str] | None = None
    patches: tuple[Mapping[str, str], ...] = ()


@dataclass(frozen=True)
class Distribution:
    id: str
    name: str
    glibc: str
    kernel: str
    gcc: str | None = None
    aliases: tuple[str, ...] = ()
    driver: str | None = None
    nvidia: str | None = None  # its folder in NVIDIA's repositories
    nvidia_key: str | None = None
    nvidia_toolkits: tuple[str, ...] = ()  # the first series there, and the last unless more are coming
    nvidia_cudnn: tuple[str, ...] = ()  # likewise
    nvidia_tensorrt: tuple[str, ...] = ()
    toolkit: str | None = None  # the series of its own CUDA package
    components: tuple[str, ...] = ()  # where its NVIDIA packages are
    archive: str | None = None  # set once its mirrors may drop it

    @property
    def family(self) -> str | None:
        return next((name for name in ("debian", "ubuntu") if self.id.startswith(name)), None)


@dataclass(frozen=True)
class Archive:
    name: str
    url: str
    security: str
    keyring: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Numpy:
    series: str
    python: tuple[str, ...]
    glibc: str = "2.17"


@dataclass(frozen=True)
class Profile:
    name: str
    playbook: str
    specs: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    notebook: bool = False
    system: tuple[str, ...] = ()
    remote: bool = False
    only_on: str | None = None


@dataclass(frozen=True)
class Extra:
    name: str
    package: str
    beside: str
    wheels: tuple[str, ...] = ()
    conda: tuple[str, ...] = ()


@dataclass(frozen=True)
class Build:
    """One release of a component, as built for one CUDA series or for the CPU."""

    component: str
    version: str
    source: str
    cuda: str | None = None
    archs: tuple[str, ...] = ()
    python: tuple[str, ...] = ()  # empty: any
    numpy: str = ""
    glibc: str = "2.17"
    min_gcc: str | None = None
    cudnn: str | None = None
    package: str | None = None
    carrier: str | None = None  # the package that holds its apt repository, where NVIDIA's own lacks it
    companions: Mapping[str, str] = field(default_factory=dict)
    wheels: tuple[str, ...] = ()
    conda: tuple[str, ...] = ()
    build_constraints: tuple[str, ...] = ()
    guess: str | None = None

    @property
    def variant(self) -> str:
        return f"cu{self.cuda.replace('.', '')}" if self.cuda else "cpu"

    @property
    def id(self) -> str:
        return f"{self.component}-{self.version}-{self.variant}-{self.source}"

    def __str__(self) -> str:
        return f"{self.component} {self.version} ({f'CUDA {self.cuda}' if self.cuda else 'CPU'} build)"


@dataclass(frozen=True)
class Catalog:
    gpus: Mapping[str, Gpu]
    generations: Mapping[str, Generation]
    drivers: Mapping[str, DriverBranch]
    cuda: Mapping[str, Cuda]
    distributions: Mapping[str, Distribution]
    profiles: Mapping[str, Profile]
    extras: Mapping[str, Extra]
    builds: Mapping[str, tuple[Build, ...]]
    python: tuple[str, ...]  # most preferred first
    numpy: tuple[Numpy, ...]  # newest first
    gcc: tuple[str, ...]  # what conda-forge has, newest first
    driver_packages: Mapping[str, DriverPackages] = field(default_factory=dict)
    tarballs: Mapping[str, Tarball] = field(default_factory=dict)
    keys: Mapping[str, Key] = field(default_factory=dict)
    archives: Mapping[str, Archive] = field(default_factory=dict)
