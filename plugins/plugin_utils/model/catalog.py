"""What the catalog holds. docs/development/catalog.md describes the fields.

A field's annotation says what a catalog file may put there, and the loader holds every entry to it.
"""

# No `from __future__ import annotations`: the loader reads the annotations as objects.
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Annotated, NamedTuple

from .catalog_fields import Compiler, Date, Dotted, Download, Name, PipLine, Release, Series, VersionRange, matching
from .distributions import Archive, Distribution, Key
from .drivers import DriverBranch, DriverPackages
from .gpus import Generation, Gpu
from .known_faults import KnownFault

SOURCES = {
    "pypi": "PyPI",
    "pytorch": "PyTorch's index",
    "conda-forge": "conda-forge",
    "nvidia": "NVIDIA",
    "url": "a URL",
    "notebook": "the notebook's own Python",
    "source": "its source",
}
# NVIDIA's libraries that have releases and builds, as a framework has.
LIBRARIES = ("tensorrt", "cudnn")
# The SPEC names that are neither a framework nor a companion.
TOOL_NAMES = ("cuda", "python", "nvcc", "jupyter", "numpy", "gcc")


Source = Annotated[str, matching("|".join(SOURCES))]


class Tarball(NamedTuple):
    """One of NVIDIA's archives of a library."""

    name: str
    version: Dotted
    url: str
    sha256: str


class ContainerToolkit(NamedTuple):
    """NVIDIA's repository of the container toolkit."""

    name: str
    url: str  # without the architecture
    key_url: str
    key: str  # its name under `keys`
    packages: tuple[str, ...]
    glibc: Series  # the least
    releases: tuple[Dotted, ...]
    reloads_systemd_from: Dotted  # the first release whose packages run `systemctl daemon-reload`


class Cuda(NamedTuple):
    """One series of the CUDA toolkit."""

    series: Series
    release: Dotted
    paired_driver: Dotted
    floor_driver: Dotted
    archs: tuple[Series, ...]
    min_gcc: Dotted | None = None
    max_gcc: Dotted | None = None
    conda_max_gcc: Dotted | None = None  # where conda-forge's nvcc takes fewer than NVIDIA's
    min_glibc: Dotted | None = None
    max_glibc: Dotted | None = None
    conda: tuple[str, ...] = ()
    runfile: Download | None = None
    patches: tuple[Download, ...] = ()


class Numpy(NamedTuple):
    """One series of NumPy, and the Pythons that it has wheels for."""

    series: Series
    python: tuple[Series, ...]
    glibc: Dotted = "2.17"


class Setuptools(NamedTuple):
    """A release of setuptools that breaks packages from before it."""

    version: Dotted
    released: Date
    last_python: Series | None = None  # on which the release before it runs


class Profile(NamedTuple):
    """A kind of host, with its playbook and its default request."""

    name: str
    playbook: str
    specs: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    notebook: bool = False
    system: tuple[str, ...] = ()
    remote: bool = False
    only_on: str | None = None


class Extra(NamedTuple):
    """What an ordinary package needs, and does not declare, beside a framework."""

    name: str
    package: PipLine
    beside: PipLine
    wheels: tuple[PipLine, ...] = ()
    conda: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Software:
    """What is said alike of a framework and of a companion."""

    name: Name  # as a SPEC, and in a stack's versions
    aliases: tuple[Name, ...] = ()
    packages: tuple[str, ...] = ()  # glob patterns for its packages of other names, such as mxnet-cu100
    packages_are_alike: bool = False  # each of those holds the same modules, so the chosen one serves for them all
    package: str | None = None  # its package when a framework's build names it; {cuda} stands for the series, as in 100
    conda_name: str | None = None  # on conda-forge, where that differs
    imported_as: str | None = None  # where that is not its name with underscores
    needs_cuda: bool = False  # asking for it asks for a CUDA stack
    checks: tuple[str, ...] = ()  # the paths of its check programs, and of the files that they read
    libraries: tuple[str, ...] = ()  # glob patterns, under site-packages, for its native libraries
    library_prefixes: tuple[str, ...] = ()  # a loaded library whose name starts so must be the stack's own
    source_only: bool = False  # it has no wheels
    links_to_driver: VersionRange | None = None  # the versions whose CUDA builds cannot be imported without a libcuda
    compiles_at_run_time: VersionRange | None = None  # the versions that make PTX, for a driver as new as the toolkit
    fuses_to_ptx: VersionRange | None = None  # the versions in which only fused operators take such a driver
    needs_c_compiler: VersionRange | None = None  # the versions whose CUDA builds compile C as they run

    @property
    def module(self) -> str:
        return self.imported_as or self.name.replace("-", "_")


@dataclass(frozen=True, kw_only=True)
class Framework(Software):
    """A package that a stack is built around."""

    title: str
    rank: Dotted = "99"  # its place among the frameworks, the lowest first
    role: str | None = None  # the role that builds the stacks that it leads; without one, `stack` does
    source_order: tuple[Source, ...] = ()  # what --source chooses among; each falls back to the others, but the last
    index_packages: tuple[Name, ...] = ()  # other packages that PyTorch's index has for each of its variants
    brings_cuda: bool = False  # its wheels hold or require the CUDA libraries that they need
    cuda_build_runs_on_cpu: bool = False
    takes_url: bool = False  # `NAME @ URL` may name a wheel of it
    in_notebooks: bool = False  # a hosted notebook's own copy may serve
    comes_with: Name | None = None  # another framework, whose builds name its version when both are asked for
    cpu_package: PipLine | None = None  # for a request that keeps it off the GPU, with the releases that have it
    gpu_packages: tuple[str, ...] = ()  # glob patterns for the packages that hold its GPU code, if it has none itself
    gpu_extras: tuple[str, ...] = ()  # glob patterns for the extras with which pip is asked for its CUDA build
    uses_xla: bool = False  # its CUDA builds call ptxas and read libdevice
    has_extensions: bool = False  # other packages import it in their setup.py, and compile against it


@dataclass(frozen=True, kw_only=True)
class Companion(Software):
    """A package that must match a framework's build."""

    framework: Name
    optional: bool = False  # it has releases of its own, and a stack gets it only when it is asked for
    only_on_pypi: VersionRange | None = None  # the versions that the framework's other sources lack
    usable_alone: bool = False  # among the other packages of a stack that lacks its framework, it is an ordinary one
    requires: tuple[Name, ...] = ()  # other companions that it imports and does not declare
    needs_nvcc: bool = False  # in a CUDA stack, it compiles as it runs
    # For one that is built from source.
    build_environment: Mapping[str, str] = field(default_factory=dict)
    cuda_build_environment: Mapping[str, str] = field(default_factory=dict)  # more of it, for a CUDA stack
    job_memory: Dotted | None = None  # the MiB that one compiler process may take
    build_time: str | None = None  # in prose


class Build(NamedTuple):
    """One release of a component, as built for one CUDA series or for the CPU."""

    component: str
    version: Release
    source: Source
    cuda: Series | None = None
    archs: tuple[Series, ...] = ()
    python: tuple[Series, ...] = ()  # empty: any
    numpy: VersionRange = ""
    glibc: Dotted = "2.17"
    min_gcc: Dotted | None = None
    cudnn: Dotted | None = None
    takes_cudnn: VersionRange | None = None  # for one that does not bring its cuDNN: what it accepts of another's
    cxx11_abi: bool = False
    package: PipLine | None = None
    carrier: str | None = None  # the package that holds its apt repository, where NVIDIA's own lacks it
    companions: Mapping[str, str] = {}
    wheels: tuple[PipLine, ...] = ()
    helps: tuple[PipLine, ...] = ()  # like `wheels`, but they yield to the user's own versions
    sdists: tuple[Name, ...] = ()  # the packages that it requires and that have no wheel
    conda: tuple[str, ...] = ()
    brings_cuda: bool = False  # as for its framework, where only some builds do
    cuda_wheels: tuple[str, ...] = ()  # the CUDA libraries that it gets as wheels: extras of NVIDIA's cuda-toolkit
    build_constraints: tuple[PipLine, ...] = ()
    second_choice: bool = False  # it runs with this CUDA, though its makers' instructions give another
    instead: Mapping[str, str] = {}  # by a rule's id, what works when that rule rejects it
    guess: str | None = None
    # For an optional companion. Its build goes with the framework's for the same CUDA, from the same source.
    beside: PipLine | None = None  # the releases of the framework that it takes
    also_serves: tuple[str, ...] = ()  # glob patterns for more variants of the framework's wheels, such as cu13*
    yanked: bool = False  # its makers withdrew it, so any other release that fits comes first
    superseded: bool = False  # it is taken only if the request rules out the newest release
    made_for: VersionRange | None = None  # among the framework's releases that it takes, those that suit it best
    # For one that comes from its source.
    compiles: Compiler | None = None  # what its build calls; in a stack without CUDA, gcc stands for nvcc
    makers_wheel: str | None = None  # the address of a wheel that saves the build, or of a page that links to one

    @property
    def variant(self) -> str:
        return f"cu{self.cuda.replace('.', '')}" if self.cuda else "cpu"

    @property
    def id(self) -> str:
        return f"{self.component}-{self.version}-{self.variant}-{self.source}"

    def __str__(self) -> str:
        if self.beside and not self.cuda and (self.also_serves or self.source == "source"):
            return f"{self.component} {self.version}"
        return f"{self.component} {self.version} ({f'CUDA {self.cuda}' if self.cuda else 'CPU'} build)"


@dataclass(frozen=True)
class Catalog:
    """All of the catalog, with the user's own files laid over it."""

    gpus: Mapping[str, Gpu]
    generations: Mapping[str, Generation]
    drivers: Mapping[str, DriverBranch]
    cuda: Mapping[str, Cuda]
    distributions: Mapping[str, Distribution]
    profiles: Mapping[str, Profile]
    extras: Mapping[str, Extra]
    frameworks: Mapping[str, Framework]  # in order of rank
    companions: Mapping[str, Companion]
    builds: Mapping[str, tuple[Build, ...]]  # of the frameworks, the libraries and the optional companions
    python: tuple[str, ...]  # most preferred first
    numpy: tuple[Numpy, ...]  # newest first
    gcc: tuple[str, ...]  # what conda-forge has, newest first
    known_faults: Callable[[], tuple[KnownFault, ...]]  # read at the first call, as only a GPU needs them
    driver_packages: Mapping[str, DriverPackages] = field(default_factory=dict)
    tarballs: Mapping[str, Tarball] = field(default_factory=dict)
    container_toolkit: Mapping[str, ContainerToolkit] = field(default_factory=dict)
    keys: Mapping[str, Key] = field(default_factory=dict)
    archives: Mapping[str, Archive] = field(default_factory=dict)
    setuptools: Mapping[str, Setuptools] = field(default_factory=dict)

    @cached_property
    def software(self) -> dict[str, Software]:
        """Return the frameworks, and then the companions, by name."""
        return {**self.frameworks, **self.companions}

    def framework_of(self, name: str) -> Framework | None:
        """Return the framework that has this SPEC name, or whose companion has."""
        companion = self.companions.get(name)
        return self.frameworks.get(companion.framework if companion else name)

    def framework_with_role(self, role: str) -> Framework | None:
        return next((framework for framework in self.frameworks.values() if framework.role == role), None)

    def software_of(self, package: str) -> Software | None:
        """Return the framework or companion that a package's canonical name stands for: mxnet for mxnet-cu100."""
        for known in self.software.values():
            if package in (known.name, known.conda_name, *known.aliases):
                return known
            if any(fnmatchcase(package, pattern) for pattern in known.packages):
                return known
        return None

    def with_gpu_package(self, package: str) -> Framework | None:
        """Return the framework whose GPU code a package holds: JAX for jax-cuda12-plugin."""
        frameworks = self.frameworks.values()
        return next(
            (known for known in frameworks if any(fnmatchcase(package, own) for own in known.gpu_packages)), None
        )

    def has_cpu_build(self, framework: str, source: str | None = None) -> bool:
        """Tell whether a framework can be had without CUDA, from that source or from any."""
        builds = (build for build in self.builds[framework] if source in (None, build.source))
        return bool(self.frameworks[framework].cpu_package) or any(not build.cuda for build in builds)

    def conda_name(self, name: str) -> str:
        known = self.software.get(name)
        return (known.conda_name if known else None) or name

    def family_of(self, package: str) -> str:
        """Return one name for all the packages that would overwrite each other: mxnet for mxnet-cu100 too."""
        known = self.software_of(package)
        if known and package not in (known.conda_name, *known.aliases):
            return known.name
        return "tensorrt" if package.startswith("tensorrt-cu") else package
