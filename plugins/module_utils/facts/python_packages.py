"""Reads the packages of a Python environment from their files, without importing any."""

import os
import re

from .cuda_libraries import is_versioned_cuda_library
from .files import exists, find, read, read_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Set, Tuple

    from ...plugin_utils.model.host_details import CondaPackage, InstalledWheel

# Enough of a package's files to tell its modules, and whether another package's removal took some of them.
_CODE = re.compile(r"(^[^/]+\.py|/__init__\.py|\.so)$")
_INFO_FOLDER = re.compile(r"^(lib/[^/]+/site-packages/[^/]+\.(?:dist|egg)-info)")
_MOST_LOST = 3


def canonical_name(name):
    # type: (str) -> str
    return re.sub(r"[-_.]+", "-", name).lower()


def name_and_version(info):
    # type: (str) -> Tuple[str, str]
    """Read the name of a folder such as torch-2.5.1.dist-info. The version is "" where it has none."""
    name, _, rest = os.path.splitext(os.path.basename(info))[0].partition("-")
    return canonical_name(name), rest.partition("-")[0]


def required_name(line):
    # type: (str) -> str
    """Return the name of the package that a requirement asks for."""
    return canonical_name(re.split(r"[^\w.-]", line.strip())[0])


def stated(info, field):
    # type: (str, str) -> List[str]
    """Return each value that the package's metadata gives for a field."""
    header = (read(info, "METADATA") or read(info, "PKG-INFO")).partition("\n\n")[0]
    return [" ".join(value.split()) for value in re.findall(r"(?mi)^{}:(.*(?:\n[ \t].*)*)".format(field), header)]


def wheels(folders):
    # type: (List[str]) -> Dict[str, InstalledWheel]
    """Return the distributions by name. Of two with one name, the earlier folder's counts."""
    found = {}  # type: Dict[str, InstalledWheel]
    for folder in folders:
        for info in find(folder, "*.dist-info", "*.egg-info"):
            name = name_and_version(info)[0]
            if name not in found:
                found[name] = _wheel(info)
    return found


def _wheel(info):
    # type: (str) -> InstalledWheel
    folder, files = os.path.dirname(info), [row.partition(",")[0] for row in read(info, "RECORD").splitlines()]
    code = [name for name in files if _CODE.search(name) and not name.startswith(("..", "/"))]
    return {
        "version": next(iter(stated(info, "Version")), name_and_version(info)[1]),
        "requires": stated(info, "Requires-Dist"),
        "installer": read(info, "INSTALLER"),
        "origin": _origin(read_json(info, "direct_url.json") or {}),
        "modules": _modules(code) or read(info, "top_level.txt").split(),
        "lost": _lost_libraries(folder, files),
        "lost_code": [name for name in code if not exists(folder, name)][:_MOST_LOST],
    }


def _modules(code):
    # type: (List[str]) -> List[str]
    """Return the outermost modules among the files: google.protobuf, as the namespace google is no package."""
    packages = {os.path.dirname(name) for name in code if name.endswith("/__init__.py")}
    outermost = {name.replace("/", ".") for name in packages if not _lies_in(name, packages)}
    return sorted(outermost | {name.partition(".")[0] for name in code if "/" not in name})


def _lies_in(path, folders):
    # type: (str, Set[str]) -> bool
    parts = path.split("/")
    return any("/".join(parts[:count]) in folders for count in range(1, len(parts)))


def _origin(direct_url):
    # type: (Dict[str, Any]) -> str
    """Return the address that PEP 610's record gives, as a requirements file has it. It is "" for an index."""
    url, repository = str(direct_url.get("url", "")), direct_url.get("vcs_info")
    if repository:
        url = "{}+{}@{}".format(repository.get("vcs"), url, repository.get("commit_id"))
    if direct_url.get("subdirectory"):
        url += "#subdirectory={}".format(direct_url["subdirectory"])
    return "-e " + url if direct_url.get("dir_info", {}).get("editable") else url


def conda_packages(prefix):
    # type: (str) -> Dict[str, CondaPackage]
    found = {}  # type: Dict[str, CondaPackage]
    for record in map(read_json, find(prefix, "conda-meta/*.json")):
        if record and all(key in record for key in ("name", "version", "files")):
            infos = {match.group(1) for match in map(_INFO_FOLDER.search, record["files"]) if match}
            found[record["name"]] = {
                "version": record["version"],
                "url": record.get("url") or "",
                # pip deletes that folder when it puts another release in its place.
                "holds": sorted(name_and_version(info)[0] for info in infos if exists(prefix, info)),
                "lost": _lost_libraries(prefix, record["files"]),
            }
    return found


def _lost_libraries(folder, files):
    # type: (str, List[str]) -> List[str]
    return [name for name in files if is_versioned_cuda_library(os.path.basename(name)) and not exists(folder, name)]


def built_for_cuda(package_folder):
    # type: (str) -> Optional[str]
    """Return the CUDA release that a package's version.py names, as torch's does: "" for a CPU build, else None."""
    found = re.search(r"""^cuda\b[^=\n]*= *(?:None|['"](\d+\.\d+))""", read(package_folder, "version.py"), re.MULTILINE)
    return (found.group(1) or "") if found else None
