"""A project: somebody's code, and what was read from it."""

# No `from __future__ import annotations`: a TypedDict compiles each annotation that is a string, at every start.
from typing import NamedTuple, NotRequired, TypedDict

# A pin that was not kept. `to` is None for one that was dropped, and `from` for a package that was added.
Moved = TypedDict("Moved", {"name": str, "from": str | None, "to": str | None, "why": str})


class Folder(TypedDict):
    """A package that is built from a folder of the project."""

    path: str  # from the project's top
    name: str
    version: str
    editable: bool
    build_requires: list[str]
    against: str | None  # the framework that its build imports
    compiles: str | None


class Checkout(TypedDict):
    """Where a host has the folders. It is no part of a lock."""

    path: str
    sources: str  # a hash of the files that their builds read


class ProjectReport(TypedDict):
    """What a plan says of a project. A stack's record and a lock keep it."""

    files: list[str]
    as_of: str | None
    packages: list[str]
    moved: list[Moved]
    left_out: list[str]
    guesses: list[str]
    is_dated_by_user: bool


class Origin(TypedDict):
    """Where a stack's project is. It tells two projects of one name apart."""

    folder: str  # on the controller; in a lock, from the lock's own folder
    sources: NotRequired[str]  # as in Checkout
    git: NotRequired[str]  # the address that it was cloned from, with the commit


class Proof(TypedDict):
    """What the checks `project` and `smoke` are to run."""

    folder: str | None  # on the host; None for a stack that needs none of a project's files
    own_code: bool
    packages: list[str]  # those that the check `imports` is to import
    imports: list[str]
    smoke: str | None
    missing_submodules: list[str]


NO_PROOF: Proof = {
    "folder": None,
    "own_code": False,
    "packages": [],
    "imports": [],
    "smoke": None,
    "missing_submodules": [],
}


class Project(NamedTuple):
    """What a request holds of a project, beyond its SPECs and packages."""

    report: ProjectReport
    typed: tuple[str, ...]  # the names of the SPECs that are the user's own
    is_folder: bool
    is_a_plain_list: bool  # one requirements file or conda environment, which names its stack as it always has
    stated: tuple[tuple[str, str], ...] = ()  # each name whose version the solver chooses, with the project's range
    optional: tuple[str, ...] = ()  # the packages that were only guessed
    from_conda: tuple[str, ...] = ()  # conda's names that the catalog does not know
    python: str | None = None  # the series to prefer
    least_python: str = "3"  # the oldest that knows the syntax of its code
    cuda: str | None = None
    missing_submodules: tuple[str, ...] = ()


def moved(name: str, before: str | None, after: str | None, why: str) -> Moved:
    """`before` may be a range. That of one version is given as the version."""
    is_one = before and before.startswith("==") and "," not in before
    return {
        "name": name,
        "from": str(before).lstrip("=").removesuffix(".*") if is_one else before,
        "to": after,
        "why": why,
    }
