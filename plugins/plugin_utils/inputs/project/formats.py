"""Tells by a file's name which reader it needs."""

from __future__ import annotations

import re
from pathlib import Path

from ...model.catalog import Catalog
from ...model.errors import BadInput
from ...userfiles.text import read_text
from ..requirements_file import RequirementsFile, lines_of
from .conda_lists import read_environment
from .entries import ProjectEntry, ProjectFile
from .instructions import read_cog, read_dockerfile, read_readme
from .lock_files import LOCK_NAME, read_lock_file
from .package_files import PACKAGE_FILES, package_files, read_package
from .pip_lists import lines_in, pip_entries
from .poetry import pipfile_lines
from .toml_files import of_the_usual_shape, read_toml

DOCKERFILE = re.compile(r"(?i)(.+[._-])?(docker|container)file([._-].+)?")
README = re.compile(r"(?i)(readme|install(ation)?|get(ting)?[-_]started)(\.(md|rst|txt|markdown))?")
_OTHER_NAMES = re.compile(r"Pipfile|cog\.ya?ml|\.python-version")
_KNOWN = (
    "--from reads a folder, a git address, a requirements file, a conda environment, pyproject.toml, setup.cfg, "
    "setup.py, uv.lock, poetry.lock, pylock.toml, Pipfile, cog.yaml, .python-version, a Dockerfile or a README."
)


def is_a_plain_list(path: Path) -> bool:
    """Tell whether it is a requirements file or a conda environment, which may have any name."""
    special = (DOCKERFILE, README, LOCK_NAME, _OTHER_NAMES)
    is_text = path.suffix == ".txt" and not README.fullmatch(path.name)
    return is_text or not (path.name in PACKAGE_FILES or any(kind.fullmatch(path.name) for kind in special))


def read_project_file(path: Path, root: Path, catalog: Catalog) -> ProjectFile:
    name = path.name
    if is_a_plain_list(path):
        return _plain_list(path, catalog)
    if name in PACKAGE_FILES:
        (read_toml if name == "pyproject.toml" else read_text)(path)  # for its faults
        if not package_files(path.parent):
            raise BadInput(f"{path} describes no package. To read the rest of the project, give --from its folder.")
        return read_package(path.parent, (), catalog)
    if LOCK_NAME.fullmatch(name):
        return read_lock_file(path, catalog)
    if DOCKERFILE.fullmatch(name):
        return read_dockerfile(path, root, catalog)
    if README.fullmatch(name):
        return read_readme(path, root, catalog)
    if name == "Pipfile":
        return _pipfile(path, catalog)
    return _python_version(path) if name == ".python-version" else read_cog(path, catalog)


def _plain_list(path: Path, catalog: Catalog) -> ProjectFile:
    if path.suffix.lower() in (".toml", ".py", ".json", ".ipynb", ".sh", ".md", ".cfg"):
        raise BadInput(f"{path} is not a list of packages. {_KNOWN}")
    file = RequirementsFile.read(path)
    if path.suffix.lower() in (".yml", ".yaml") or re.search(r"^dependencies *:", file.content, re.MULTILINE):
        return read_environment(file, catalog)
    if re.search(r"^@EXPLICIT", file.content, re.MULTILINE):
        raise BadInput(f"{path} is an explicit conda list. Give the output of `conda env export` instead.")
    return ProjectFile(tuple(pip_entries(lines_of(file), catalog)))


def _pipfile(path: Path, catalog: Catalog) -> ProjectFile:
    pipfile = read_toml(path)
    with of_the_usual_shape(path):
        lines = list(pipfile_lines(pipfile.get("packages", {})))
        lines += [
            f"--extra-index-url {source['url']}" for source in pipfile.get("source", ()) if source["name"] != "pypi"
        ]
        requires = pipfile.get("requires", {})
        python = requires.get("python_version") or requires.get("python_full_version")
    lines += [f"python=={python}"] if python else []
    return ProjectFile(tuple(pip_entries(lines_in(lines, path), catalog)))


def _python_version(path: Path) -> ProjectFile:
    """pyenv also takes the name of an environment here, which tells nothing."""
    found = re.search(r"^\s*(?:c?python[-@]?)?(\d\.\d+)", read_text(path), re.MULTILINE)
    return ProjectFile((ProjectEntry(f"python=={found[1]}"),) if found else ())
