"""A stack, as the plan, the lock and the record on the host describe it."""

# No `from __future__ import annotations`: a TypedDict compiles each annotation that is a string, at every start.
from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict, cast

from .project import Checkout, Folder, Moved, Origin, ProjectReport, Proof

LOST_KERNEL = "its Jupyter kernel entry is gone or damaged"
PROJECT_KEYS = ("project", "origin", "proof")


class PlannedGpu(TypedDict):
    name: str
    capability: str


# "from" is a keyword, so this one cannot be written as a class.
Pin = TypedDict(
    "Pin",
    {
        "version": str,
        "from": str,
        "variant": str,
        "url": NotRequired[str],
        "extras": NotRequired[list[str]],
        "exact": NotRequired[bool],  # a post-release will not do
        "makers": NotRequired[str],  # where its makers may have a wheel that saves building it
    },
)


class Recipe(TypedDict):
    """What to ask of the package sources.

    It is stored, hashed and compared whole: a new key rebuilds every stack, unless it is left out at its default.
    """

    python: str
    cuda: str | None
    conda: list[str]
    pins: dict[str, Pin]  # the packages that make up the chosen builds
    wheels: list[str]
    extras: list[str]  # the user's other packages
    helps: list[str]  # the packages that the catalog adds for those
    build_constraints: list[str]
    runfiles: list[dict[str, str]]
    nvcc: bool
    archs: list[str]
    sdists: NotRequired[list[str]]  # what the chosen builds require, and has no wheel
    xla: NotRequired[bool]  # the launcher names a folder with ptxas and libdevice
    as_of: NotRequired[str]  # no release after this day, where that can be helped
    leeway: NotRequired["Leeway"]
    native: NotRequired[list[str]]  # a project's programs and libraries, from conda-forge
    asked_conda: NotRequired[list[str]]  # from --conda
    editable: NotRequired[list[str]]  # those of `extras` that are checked out
    folders: NotRequired[list[Folder]]
    checkout: NotRequired[Checkout]


class Leeway(TypedDict):
    """How far the resolver may depart from a project's lines."""

    fixed: list[str]  # the packages that the user has asked for, which stay as they are
    optional: list[str]  # those that it may leave out
    from_conda: list[str]  # those that conda-forge is asked about


class Choice(TypedDict):
    """What the solver picked. It is stored, and picked again for as long as it fits."""

    builds: list[str]
    cuda: str | None
    python: str | None


class Target(TypedDict):
    """What the checks are to expect."""

    gpus: list[PlannedGpu]
    gpu_declined: bool
    forced: bool


class CheckPlan(TypedDict):
    """What the catalog says about checking a stack's frameworks and companions. It is not stored."""

    files: list[str]  # the check programs and what they read, as paths on the controller
    frameworks: list[str]
    libraries: list[str]  # glob patterns, under site-packages, for their native libraries
    library_prefixes: list[str]
    links_to_driver: bool
    on_the_cpu: dict[str, str]  # by check program, its framework, if that is a CPU build in a CUDA stack
    unknown: list[str]  # what the stack was built around and the catalog lacks, and so cannot check


class CondaPackage(TypedDict):
    name: str
    version: str
    file: str
    sha256: str


class Extension(TypedDict):
    """How a package is built inside the stack, as one that imports its framework must be."""

    against: str | None  # the framework's package; None for one that needs only the stack's other packages
    tools: list["Wheel"]  # what the build needs beyond the stack, or in place of the stack's own
    environment: dict[str, str]
    job_memory: int  # MiB
    gpu_code_is_optional: bool  # its setup.py does without the framework, so it may well build nothing for a GPU


class Wheel(TypedDict):
    name: str
    version: str
    sha256: list[str]
    url: NotRequired[str]
    index: NotRequired[str]  # in a lock file, in place of a url that depends on the mirror
    build: NotRequired[bool]  # it comes only as source
    compiles: NotRequired[str]  # with gcc or nvcc
    older_tools: NotRequired[list[str]]  # the build tools of its time, in case it fails with today's
    extension: NotRequired[Extension]
    path: NotRequired[str]  # the folder of the project that it is built from
    editable: NotRequired[bool]
    config_settings: NotRequired[list[str]]
    other_hashes: NotRequired[list[str]]  # the user's, as ALGORITHM:DIGEST, where none is a sha256


class Packages(TypedDict):
    """A resolved recipe: every package, with its hashes."""

    conda: list[CondaPackage]
    wheels: list[Wheel]
    index_options: list[str]
    build_constraints: list[str]
    moved: NotRequired[list[Moved]]  # by the resolver
    mends: NotRequired[list["Mend"]]
    held: NotRequired["Held"]  # only in a lock that the resolver is to keep to; never stored


class Held(TypedDict):
    """What `add` and `drop` leave as it is."""

    wheels: list[str]
    needs: dict[str, list[str]]  # what the installed ones require, by NAME==VERSION
    moved: list[Moved]
    conda_specs: list[list[str]]  # while these stay the same, so do the packages from conda-forge


class StackChange(TypedDict):
    """What `add` or `drop` was given."""

    added: list[str]  # requirements
    dropped: list[str]
    named: list[str]  # the packages that those stand for, whose versions may move
    replaces: str  # tells the generation that is changed from any other


PackageChange = TypedDict("PackageChange", {"name": str, "from": str | None, "to": str | None})


class Mend(TypedDict):
    """A change that was made because a project's check failed."""

    line: str  # a requirement, or a package of conda-forge
    is_native: bool
    before: str | None  # the version with which it failed
    why: str


class StackRecord(TypedDict):
    """dlstack/stack.json in a generation, without the inventory of its files."""

    format: int
    name: str
    choice: Choice
    versions: dict[str, str]
    source: str
    recipe: Recipe
    lock: Packages
    target: Target
    command: str
    proven: NotRequired[bool | None]  # as in Stack; 0.1.0 did not record it
    project: NotRequired[ProjectReport]
    origin: NotRequired[Origin]
    proof: NotRequired[Proof]


class UserItem(TypedDict):
    """Something that a user added to a stack or edited in it."""

    stack: str
    name: str  # a file or folder within the stack, or a package and its version
    kind: str  # "added", "edited" or "package"
    fate: Literal["carried", "saved", "deleted"] | None  # None while nothing has been done with it
    saved_in: str | None


class StackFault(TypedDict):
    """A known fault that a stack has on the GPUs of its target."""

    id: str
    summary: str
    source: str


class WithCompiler(TypedDict, total=False):
    """What a stack becomes if a package needs a compiler that it lacks, or else why it cannot have that one."""

    recipe: Recipe
    versions: dict[str, str]
    problem: str


class Overlay(TypedDict):
    """A user's own packages on top of a stack."""

    stack: str
    home: str  # that stack's
    packages: dict[str, str]  # the overlay's own, with their versions
    needs_rebuild: str | None  # why
    command: str  # the command that rebuilds it


class OtherStacks(TypedDict):
    """What a user can enter besides the stacks of their own home."""

    overlays: dict[str, Overlay]
    shared: dict[str, StackRecord | None]
    lost_kernels: list[str]  # of the shared stacks


class Stack(TypedDict):
    """A stack of a plan: one to build, or one that is installed."""

    name: str
    path: str
    role: str  # the role that builds it: that of its first framework, or else `stack`
    versions: dict[str, str]
    source: str | None  # None, as the command is, only for an installed stack whose record is lost
    recipe: Recipe
    target: Target
    command: str | None  # the command that asks for it
    check_plan: CheckPlan
    proven: bool | None  # False if it was kept although a check failed or did not end; None if none has run
    kernel_is_lost: bool
    known_faults: list[StackFault]
    shared: NotRequired[bool]  # it lies in the shared home
    overlay: NotRequired[Overlay]  # it is an overlay, and the other keys describe its stack
    hidden: NotRequired[bool]  # its name stands for another stack or overlay
    # A stack that is only described, for `list` and `verify`, lacks the rest.
    choice: NotRequired[Choice]
    least_driver: NotRequired[str | None]
    notes: NotRequired[list[str]]
    fallbacks: NotRequired[list["Stack"]]  # to take if its source does not answer
    with_compiler: NotRequired[dict[str, WithCompiler]]  # by gcc and nvcc
    host_compiles: NotRequired[bool]  # the host has a C compiler of its own
    lock: NotRequired[Packages]  # once it is resolved
    locked: NotRequired[bool]  # it comes from a lock file
    warnings: NotRequired[list[str]]
    python: NotRequired[str]  # the notebook's own interpreter, where that serves
    change: NotRequired[StackChange]
    package_changes: NotRequired[list[PackageChange]]  # what that comes to, once it is resolved
    tries: NotRequired[int]  # how often this run has mended it
    other_pythons: NotRequired[list["Stack"]]  # to take if a project's pins have more wheels for one of them
    project: NotRequired[ProjectReport]
    origin: NotRequired[Origin]
    proof: NotRequired[Proof]


def is_dated_anew(earlier: Mapping[str, Any], as_of: str | None, by_the_user: bool) -> bool:
    """Tell whether the user has moved the date of an installed or locked stack, which then keeps no version."""
    was_by_the_user = earlier.get("project", {}).get("is_dated_by_user")
    return earlier["recipe"].get("as_of") != as_of and bool(by_the_user or was_by_the_user)


def with_later_moves(project: ProjectReport, lock: Packages) -> ProjectReport:
    """Return the report with what resolution moved, and with the exact versions of what the plan did."""
    moves = {move["name"]: move for move in project["moved"]}
    for move in lock.get("moved", ()):
        moves[move["name"]] = {**move, "from": moves.get(move["name"], move)["from"]}
    numpy = next((row["version"] for row in lock["wheels"] if row["name"] == "numpy"), None)
    if numpy and "numpy" in moves:
        moves["numpy"] = {**moves["numpy"], "to": numpy}
    dropped = [move["name"] for move in lock.get("moved", ()) if not move["to"]]
    return {**project, "moved": list(moves.values()), "left_out": list(dict.fromkeys([*project["left_out"], *dropped]))}


def with_its_project(stack: Stack, stored: Mapping[str, Any]) -> Stack:
    """Return the stack with what a record or a lock holds of its project."""
    return cast(Stack, {**stack, **{key: stored[key] for key in PROJECT_KEYS if key in stored}})
