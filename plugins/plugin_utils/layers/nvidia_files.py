"""Tells what one of NVIDIA's downloads holds, from its name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from ..model.platform import PLATFORM

_VERSION, _SERIES, _OS = r"(?P<version>\d+(?:\.\d+)*)", r"(?P<cuda>\d+(?:\.\d+)?)", r"(?P<os>[a-z]+\d+)"
_DEB = rf"_{PLATFORM.debian}(?:[.-]deb)?"
_TAR = r"\.tar(?:\.gz|\.zst)?"
_NAMES = (
    # Those of 10.2 are named like releases.
    ("cuda", "patch", r"cuda_(?P<version>\d+(?:\.\d+){3}|10\.2\.\d)_linux(?:[.-]run)?"),
    ("cuda", "runfile", rf"cuda_{_VERSION}(?:_[\d.]+)?_linux(?:[.-]run)?"),
    ("cuda", "local-deb", rf"cuda-repo-{_OS}-(?P<version>\d+-\d+)-local(?!.*(?:patch|update)).*{_DEB}"),
    ("cudnn", "deb", rf"(?P<package>libcudnn\d+(?:-dev)?)_{_VERSION}-\d+\+cuda{_SERIES}{_DEB}"),
    ("cudnn", "deb", rf"(?P<package>libcudnn\d+(?:-dev|-headers)?-cuda-{_SERIES})_{_VERSION}-\d+{_DEB}"),
    ("cudnn", "local-deb", rf"cudnn-local-repo-{_OS}-{_VERSION}_.*{_DEB}"),
    # NVIDIA's site gave some browsers that odd ending.
    ("cudnn", "tarball", rf"cudnn-{_SERIES}-linux-x64-v{_VERSION}\.(?:tgz|tar|solitairetheme8)"),
    ("cudnn", "tarball", rf"cudnn-linux-{PLATFORM.machine}-{_VERSION}_cuda{_SERIES}-archive\.tar(?:\.xz)?"),
    (
        "tensorrt",
        "deb",
        rf"(?P<package>libnv(?:infer|onnxparsers|parsers)[a-z\d-]*)_{_VERSION}-\d+\+cuda{_SERIES}{_DEB}",
    ),
    ("tensorrt", "local-deb", rf"nv-tensorrt-repo-{_OS}-cuda{_SERIES}-trt{_VERSION}-.*{_DEB}"),
    ("tensorrt", "local-deb", rf"nv-tensorrt-local-repo-{_OS}-{_VERSION}-cuda-{_SERIES}_.*{_DEB}"),
    ("tensorrt", "local-deb", rf"nvinfer-runtime-trt-repo-{_OS}-{_VERSION}-ga-cuda{_SERIES}_.*{_DEB}"),
    (
        "tensorrt",
        "tarball",
        rf"TensorRT-(?:Enterprise-)?{_VERSION}[.-].*{PLATFORM.machine}.*?cuda-{_SERIES}.*{_TAR}",
    ),
)

_BEGINNINGS = {"cuda": r"cuda[-_]", "cudnn": r"(lib)?cudnn", "tensorrt": r"(nv-)?tensorrt|(lib)?nv(infer|onnx|parsers)"}


@dataclass(frozen=True)
class NvidiaFile:
    given: str  # its name in the user's folder
    name: str  # as NVIDIA spells it
    layer: str
    kind: str  # runfile, patch, deb, local-deb or tarball
    version: str
    cuda: str | None = None  # a series, or only a major
    os: str | None = None
    package: str | None = None

    def is_of(self, version: str) -> bool:
        """Compare as far as both versions are given: the name of 7.1.3's tarball says only 7.1."""
        return all(mine == wanted for mine, wanted in zip(self.version.split("."), version.split("."), strict=False))


def recognised(names: Iterable[str]) -> list[NvidiaFile]:
    """Return NVIDIA's files among these names, each once even if a browser saved it twice."""
    files = (file for given in sorted(names, key=len, reverse=True) if (file := _recognise(given)))
    return sorted({file.name: file for file in files}.values(), key=lambda file: file.name)


def resembles(given: str) -> str | None:
    """Return the layer that a file was meant for, even if it is for another platform, or still downloading."""
    return next((layer for layer, beginning in _BEGINNINGS.items() if re.match(beginning, given, re.IGNORECASE)), None)


def _recognise(given: str) -> NvidiaFile | None:
    # Browsers number a second copy, and turn the plus sign into %2B or a space.
    name = re.sub(r"(?<=\d) cuda", "+cuda", re.sub(r" ?\(\d+\)", "", unquote(given)))
    for layer, kind, pattern in _NAMES:
        if match := re.fullmatch(pattern, name):
            fields = {**match.groupdict(), "version": match["version"].replace("-", ".")}
            # apt takes a file only by that ending, which the downloads of 2018 lack.
            return NvidiaFile(given, re.sub(rf"{_DEB}$", f"_{PLATFORM.debian}.deb", name), layer, kind, **fields)
    return None
