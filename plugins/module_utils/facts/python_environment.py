"""A Python environment: its packages, from their files alone, and what happens when each is imported."""

import json
import os
import re
import shutil

from .commands import attempt
from .driver import library_version
from .files import find as paths
from .files import read
from .inspector import MARK

MYPY = False
if MYPY:
    from typing import Any, Dict, Iterator, List, Optional

MODULES = ("torch", "torchvision", "torchaudio", "mxnet", "cupy", "chainer", "tensorflow", "jax", "tensorrt")
PACKAGES = re.compile(r"(torch(vision|audio)?|numpy|pip|chainer|jax|jaxlib)$|mxnet|cupy|nvidia-|tensorrt|tensorflow")
CUDA_LIBRARY = re.compile(r"lib(cu(?!rl|rses|ps|da\.)|nv(?!idia)|npp|nccl)[-\w]*\.so\.\d")
NATIVE = {"mxnet": ["mxnet/libmxnet.so"], "cupy": ["cupy/cuda/*.so", "cupy_backends/cuda/api/*.so"]}
OWN_FOLDERS = ("nvidia/*/lib", "torch/lib", "cupy/.data/lib", "*.libs")
START_UP_FILES = (".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv")
IMPORT_TIMEOUT = 180


def interpreter(given):
    # type: (str) -> Optional[str]
    """A program, or an environment's folder. Links are not followed: a venv's python is one."""
    if not given:
        return shutil.which("python") or shutil.which("python3")
    given = os.path.expanduser(given)
    inside = [os.path.join(given, name) for name in ("bin/python", "bin/python3", "current/bin/python")]
    found = next(filter(None, map(shutil.which, [given, *inside])), None)
    return found and os.path.abspath(found)


def ask(python, program, *arguments):
    # type: (str, str, str) -> Dict[str, Any]
    code, printed = attempt([python, "-B", "-c", program, *arguments], IMPORT_TIMEOUT)
    answer = re.search("^" + MARK + "(.*)\n", printed, re.MULTILINE)
    found = json.loads(answer.group(1)) if answer else {}  # type: Dict[str, Any]
    said = printed.replace(answer.group(0), "") if answer else printed
    ending = "\nEnded by signal {}.".format(-code) if code and code < 0 else ""
    loaded = [path for path in found.get("loaded", []) if CUDA_LIBRARY.match(os.path.basename(path))]
    return dict(found, ok=code == 0, output=(said[-20000:] + ending).strip(), loaded=loaded)


def distributions(folders):
    # type: (List[str]) -> Dict[str, Dict[str, Any]]
    """Of two with one name, the one that comes first on the path."""
    found = {}  # type: Dict[str, Dict[str, Any]]
    for folder in folders:
        for info in paths(folder, "*.dist-info", "*.egg-info"):
            name, _, rest = os.path.splitext(os.path.basename(info))[0].partition("-")
            name = re.sub(r"[_.]+", "-", name).lower()
            if PACKAGES.match(name) and name not in found:
                header = (read(info, "METADATA") or read(info, "PKG-INFO")).partition("\n\n")[0]
                files = [row.partition(",")[0] for row in read(info, "RECORD").splitlines()]
                found[name] = {
                    "version": (re.findall(r"(?m)^Version: (\S+)", header) or [rest.partition("-")[0]])[0],
                    "requires": re.findall(r"(?m)^Requires-Dist: (.*)", header),
                    "installer": read(info, "INSTALLER"),
                    "lost": lost_libraries(folder, files),
                }
    return found


def lost_libraries(folder, files):
    # type: (str, List[str]) -> List[str]
    libraries = (name for name in files if CUDA_LIBRARY.match(os.path.basename(name)))
    return [name for name in libraries if not os.path.exists(os.path.join(folder, name))]


def conda_packages(prefix):
    # type: (str) -> Iterator[Dict[str, Any]]
    for path in paths(prefix, *("conda-meta/" + start + "*.json" for start in ("cud", "libcu", "libn", "nccl"))):
        try:
            record = json.loads(read(path))
            yield {
                "name": record["name"],
                "version": record["version"],
                "lost": lost_libraries(prefix, record["files"]),
            }
        except (ValueError, KeyError):
            continue


def build_cuda(version_file):
    # type: (str) -> Optional[str]
    """The CUDA release that torch's version.py names; "" for a CPU build, None if it is silent."""
    match = re.search(r"""(?m)^cuda\b[^=\n]*= *(?:None|['"](\d+\.\d+))""", read(version_file))
    return (match.group(1) or "") if match else None


def unresolved(folders, name, own):
    # type: (List[str], str, List[str]) -> List[str]
    """ldd names every missing library at once, where an import stops at the first."""
    native = [path for folder in folders for path in paths(folder, *NATIVE.get(name, []))]
    search = {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, [os.environ.get("LD_LIBRARY_PATH"), *own]))}
    missing = re.findall(r"(\S+) => not found", attempt(["ldd", *native], 60, search)[1]) if native else []
    return sorted(set(filter(CUDA_LIBRARY.match, missing)))


def twins(own):
    # type: (List[str]) -> Iterator[Dict[str, str]]
    """Libraries that LD_LIBRARY_PATH offers ahead of the environment's own of the same name."""
    mine = {os.path.basename(path): path for folder in own[::-1] for path in paths(folder, "lib*.so.*")}
    search = [folder for folder in os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep) if folder]
    for name in sorted(filter(CUDA_LIBRARY.match, mine)):
        for folder in [folder for folder in search if os.path.isfile(os.path.join(folder, name))][:1]:
            theirs, ours = os.path.realpath(os.path.join(folder, name)), os.path.realpath(mine[name])
            if os.path.exists(ours) and os.path.getsize(theirs) != os.path.getsize(ours):
                yield {"name": name, "folder": folder, "theirs": theirs, "ours": ours}


def library_path():
    # type: () -> Dict[str, Any]
    """Its folders, the driver library that it offers, and the start-up files that set it."""
    folders = [folder for folder in os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep) if folder]
    drivers = [(folder, os.path.realpath(path)) for folder in folders for path in paths(folder, "libcuda.so.1")]
    setting = re.compile(r"(?m)^[^#\n]*LD_LIBRARY_PATH=")
    return {
        "folders": folders,
        "driver": [{"folder": folder, "path": path, "version": library_version(path)} for folder, path in drivers[:1]],
        "set_in": ["~/" + name for name in START_UP_FILES if setting.search(read(os.path.expanduser("~"), name))],
    }


def stack_record(prefix):
    # type: (str) -> Optional[Dict[str, Any]]
    try:
        record = json.loads(read(prefix, "dlstack/stack.json"))
        return {"command": record["command"], "nvcc": record["recipe"]["nvcc"]}
    except (ValueError, KeyError, TypeError):
        return None


def environment(given, program, on_gpu):
    # type: (str, str, bool) -> Optional[Dict[str, Any]]
    """`program` is the source of inside.py."""
    python = interpreter(given)
    if not python:
        return {"error": "There is no Python at {}.".format(given)} if given else None
    about = ask(python, program)
    if "prefix" not in about:
        return {"error": "{} does not run as Python: {}".format(python, about["output"][-300:] or "no answer")}
    prefix, folders = about["prefix"], about["folders"]
    own = [path for folder in folders for path in paths(folder, *OWN_FOLDERS)]
    own += paths(prefix, "lib") if paths(prefix, "conda-meta") else []
    modules = {}
    for name in MODULES:
        for place in [path for folder in folders for path in paths(folder, name + "/__init__.py")][:1]:
            tried = ask(python, program, name, "gpu" if on_gpu else "cpu")
            modules[name] = {
                "ok": tried["ok"],
                "imported": tried.get("imported", False),
                "output": tried["output"],
                "archs": tried.get("archs", []),
                "loaded": tried["loaded"],
                "cuda": build_cuda(os.path.join(os.path.dirname(place), "version.py")),
                "unresolved": [] if tried.get("imported") else unresolved(folders, name, own),
            }
    return {
        "path": python,
        "version": about["version"],
        "prefix": prefix,
        "stack": stack_record(prefix),
        "distributions": distributions(folders),
        "conda": list(conda_packages(prefix)),
        "modules": modules,
        "twins": list(twins(own)),
    }
