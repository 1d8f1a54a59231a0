"""The frameworks in the examined Python, as the catalog would describe them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from packaging.requirements import Requirement

from ...inputs.requirements import as_requirement
from ...model.catalog import Build
from ..clues import Clues, Shell
from .report import HostReport

_PACKAGES = {"torch": r"torch", "mxnet": r"mxnet(-cu\d+)?(-?mkl)?", "chainer": r"chainer", "cupy": r"cupy(-cuda\w+)?"}
_UNTRIED = {"ok": False, "imported": False, "output": "", "archs": [], "loaded": [], "cuda": None, "unresolved": []}
# The first release that each of CuPy's `x` wheels runs on.
_FIRST_MINOR = {"11": "2"}


@dataclass(frozen=True)
class Environment:
    facts: Mapping[str, Any]

    @property
    def distributions(self) -> Mapping[str, Mapping[str, Any]]:
        found: Mapping[str, Mapping[str, Any]] = self.facts.get("distributions", {})
        return found

    def version(self, package: str) -> str | None:
        """Without a local part such as +cu118."""
        return str(self.distributions[package]["version"]).partition("+")[0] if package in self.distributions else None

    def packages(self, module: str) -> list[str]:
        return [name for name in self.distributions if re.fullmatch(_PACKAGES.get(module, module), name)]

    def module(self, name: str) -> Mapping[str, Any]:
        found: Mapping[str, Any] = self.facts.get("modules", {}).get(name, _UNTRIED)
        return found

    def requirements(self, package: str) -> Iterator[Requirement]:
        for line in self.distributions.get(package, {}).get("requires", ()):
            wanted = as_requirement(line)
            on_host = {"extra": "", "platform_system": "Linux", "sys_platform": "linux", "platform_machine": "x86_64"}
            if wanted and (not wanted.marker or wanted.marker.evaluate(on_host)):
                yield wanted

    def cuda_of(self, package: str) -> str | None:
        """The CUDA series that a package was built for; "" for a CPU build, None if nothing tells."""
        if package == "torch" and self.module("torch")["cuda"] is not None:
            return str(self.module("torch")["cuda"])
        spelled = f"{package}+{str(self.distributions[package]['version']).partition('+')[2]}"
        if match := re.search(r"[-+]cu(?:da)?(\d{1,2})([\dx])(?!\d)", spelled):
            return f"{match[1]}.{_FIRST_MINOR.get(match[1], '0') if match[2] == 'x' else match[2]}"
        return "" if spelled.endswith("+cpu") or package in ("mxnet", "mxnet-mkl") else None

    @property
    def clues(self) -> Clues:
        """How a fix reaches this Python."""
        if "path" not in self.facts:
            return {}
        clues = {"python" if "pip" in self.distributions else "python_without_pip": self.facts["path"]}
        return clues | ({"repair": Shell(self.facts["stack"]["command"])} if self.facts["stack"] else {})

    def clues_for(self, module: str) -> Clues:
        framework = {"torchvision": "torch", "torchaudio": "torch"}.get(module, module)
        if module == "cupy" and "chainer" in self.distributions:
            framework = "chainer"
        clues = {"framework": framework}
        for package in self.packages(framework)[:1]:
            clues[framework] = re.sub(r"\.post\d+$", "", self.version(package) or "")
            clues |= {"build_cuda": cuda} if (cuda := self.cuda_of(package)) else {}
        return {**self.clues, **clues}


def environment(patient: HostReport) -> Environment:
    return Environment(patient.facts["python"] or {})


def builds(patient: HostReport) -> Iterator[tuple[Build, str | None]]:
    """Each framework's build, and its CUDA series as `cuda_of` gives it. What the build says of itself comes first."""
    found = environment(patient)
    for name in _PACKAGES:
        for package in found.packages(name)[:1]:
            version, cuda = str(found.clues_for(name).get(name) or found.version(package)), found.cuda_of(package)
            release = [build for build in patient.catalog.builds.get(name, ()) if build.version == version]
            like = replace(release[0], archs=()) if release else Build(name, version, "pypi")
            build = next((build for build in release if build.cuda == (cuda or None)), like)
            flags = (re.fullmatch(r"sm_(\d+)(\d)[af]?", flag) for flag in found.module(name)["archs"])
            archs = tuple(dict.fromkeys(f"{flag[1]}.{flag[2]}" for flag in flags if flag))
            yield replace(build, cuda=cuda or None, archs=archs or build.archs), cuda
