"""Rules for a Python environment. They work from its files, so they hold when nothing can be imported."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from ....module_utils.common.commands import last_lines
from ...model.errors import listed
from ...model.versions import numbers
from ...solver import rules
from ...solver.candidates import Candidate
from ..clues import Clues
from .installed import Environment, builds, environment
from .report import HostReport, Observation

# Opened by name on first use, so an import does not show which copy will win.
_LOADED_LATE = ("libcudnn", "libnvrtc")


def build_fits_host(patient: HostReport) -> Iterator[Observation]:
    found, goal = environment(patient), patient.goal()
    for build, cuda in builds(patient) if patient.wants_gpu else ():
        clues = found.clues_for(build.component)
        if cuda == "":
            gpus = listed(gpu.name for gpu in patient.machine.gpus) if patient.machine.gpus else "NVIDIA's"
            yield Observation("cpu-only-build", f"{build} is installed, and the GPU is {gpus}.", clues)
        if not cuda:
            continue
        candidate = Candidate((build,), patient.catalog.cuda.get(cuda), None, None, None)
        # It computed on the GPU a moment ago: through PTX, or a compatibility package.
        worked = bool(patient.running) and found.module(build.component)["ok"]
        for reason in (rules.gpu_code if build.archs else rules.old_cuda_on_ampere)(candidate, goal):
            alone = worked and len(patient.machine.gpus) == 1
            yield Observation("gpu-arch-unsupported", reason, clues, warning=alone)
        for reason in rules.driver_runs_cuda(candidate, goal):
            clues = {**clues, "driver": str(patient.loaded)}
            yield Observation("driver-too-old", f"{build} is installed. {reason}", clues, warning=worked)


def numpy(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    version = found.version("numpy")
    installed = [build for build, _ in builds(patient)]
    for build in installed:
        if version and not _allows(SpecifierSet(build.numpy), version):
            for_all = SpecifierSet(",".join(each.numpy for each in installed))
            clues = {**found.clues_for(build.component), "numpy_requirement": f"numpy{for_all}"}
            evidence = f"NumPy is {version}, and {build.component} {build.version} needs numpy{build.numpy}."
            yield Observation("numpy-incompatible", evidence, clues, warning=found.module(build.component)["ok"])


def companions(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    for torch, cuda in (pair for pair in builds(patient) if pair[0].component == "torch"):
        for name in filter(found.version, ("torchvision", "torchaudio")):
            wanted = [need.specifier for need in found.requirements(name) if need.name == "torch"]
            its_cuda, full = found.cuda_of(name), found.distributions["torch"]["version"]
            if not all(_allows(versions, full) for versions in wanted):
                evidence = f"{name} {found.version(name)} requires torch{wanted[0]}, and torch is {full}."
            elif cuda and its_cuda is not None and its_cuda.partition(".")[0] != cuda.partition(".")[0]:
                evidence = f"{name} is {found.distributions[name]['version']}, and torch was built for CUDA {cuda}."
            else:
                continue
            clues = dict(found.clues_for("torch"))
            pair = torch.companions.get(name) or (torch.version if name == "torchaudio" and torch.companions else None)
            if pair and found.distributions["torch"]["installer"] != "conda":
                variant = full.partition("+")[2]
                index = ("--index-url", f"https://download.pytorch.org/whl/{variant}") if variant else ()
                clues["reinstall_wheels"] = (f"{name}=={pair}", *index)
            yield Observation("torchvision-mismatch", evidence, clues)


def cupy(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    packages = found.packages("cupy")
    if packages[1:]:
        keep = max(packages, key=lambda name: _fitness(name, found, patient))
        clues: Clues = {"cupy_packages": tuple(packages), "cupy_to_keep": f"{keep}=={found.version(keep)}"}
        held = listed(f"{name} {found.version(name)}" for name in packages)
        yield Observation("cupy-conflict", f"{held} are installed.", {**found.clues, **clues})
    elif (chainer := found.version("chainer")) and patient.wants_gpu:
        version = found.version(packages[0]) if packages else None
        if not version or numbers(version)[0] != numbers(chainer)[0]:
            evidence = f"Chainer {chainer} is installed, with {f'CuPy {version}' if version else 'no CuPy'}."
            yield Observation("cupy-missing", evidence, found.clues_for("chainer"))


def _fitness(package: str, found: Environment, patient: HostReport) -> tuple[bool, ...]:
    """Of several CuPys, the one that goes with the rest of the environment."""
    cuda, version = found.cuda_of(package), found.version(package) or ""
    major = (cuda or "?").partition(".")[0]
    known = patient.catalog.cuda.get(cuda or "")
    candidate = Candidate((), known, None, None, None)
    return (
        version.partition(".")[0] == (found.version("chainer") or "").partition(".")[0],
        not any(rules.driver_runs_cuda(candidate, patient.goal())),
        str(found.module("torch")["cuda"]).startswith(major),
        any(name.endswith(f"-cu{major}") for name in found.distributions),
        any(each["version"].startswith(major) for each in [*found.facts["conda"], *patient.facts["toolkits"]["all"]]),
        bool(cuda),
    )


def lost_libraries(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    wheels = {name: each for name, each in found.distributions.items() if each["lost"]}
    conda = {each["name"]: each for each in found.facts.get("conda", ()) if each["lost"]}
    if not wheels and not conda:
        return
    lost = {**wheels, **conda}
    evidence = "\n".join(
        f"{name} {each['version']} has lost {listed(each['lost'][:3])}." for name, each in lost.items()
    )
    clues = {**found.clues, "library": os.path.basename(min(next(iter(lost.values()))["lost"], key=len))}
    if wheels:
        clues["reinstall_wheels"] = tuple(f"{name}=={each['version']}" for name, each in wheels.items())
    else:
        clues["reinstall_conda"] = (found.facts["prefix"], *(f"{n}={each['version']}" for n, each in conda.items()))
    yield Observation("cuda-library-missing", evidence, clues)


def torch_wheels(patient: HostReport) -> Iterator[Observation]:
    """torch pins NVIDIA's wheels exactly; another framework in the same environment moves them."""
    found = environment(patient)
    wanted = [need for need in found.requirements("torch") if need.name.startswith("nvidia-")]
    unmet = {need: found.version(need.name) for need in wanted}
    unmet = {need: has for need, has in unmet.items() if not has or not _allows(need.specifier, has)}
    if not unmet:
        return
    lines = [f"torch requires {n.name}{n.specifier}, and it is {has or 'not installed'}." for n, has in unmet.items()]
    clues = {**found.clues_for("torch"), "reinstall_wheels": tuple(f"{n.name}{n.specifier}" for n in unmet)}
    only_cudnn = all("cudnn" in need.name and has for need, has in unmet.items())
    cause = "cudnn-mismatch" if only_cudnn else "cuda-library-missing"
    yield Observation(cause, "\n".join(lines[:4]), clues, warning=found.module("torch")["ok"])


def unresolved_libraries(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    for name, module in found.facts.get("modules", {}).items():
        if missing := module["unresolved"]:
            evidence = f"{name} links to {listed(missing)}, which the loader cannot find."
            yield Observation("cuda-library-missing", evidence, {**found.clues_for(name), "library": missing[0]})


def shadowed_libraries(patient: HostReport) -> Iterator[Observation]:
    found, path = environment(patient), patient.facts["library_path"]
    modules = found.facts.get("modules", {}).values()
    loaded = {library for module in modules for library in module["loaded"]}
    # A failed import unloads what it had loaded, and then only its message tells.
    said = " ".join(module["output"] for module in modules if not module["ok"])
    culprits, lines = [], []
    for twin in found.facts.get("twins", ()):
        late = twin["name"].startswith(_LOADED_LATE) and twin["ours"] not in loaded
        if twin["theirs"] in loaded or twin["name"] in said or late:
            culprits.append(twin["folder"])
            lines.append(f"{twin['folder']}/{twin['name']} comes before {twin['ours']}.")
    for library in path["driver"] if patient.wants_gpu else ():
        behind = library["version"] and patient.loaded and numbers(library["version"]) < numbers(patient.loaded)
        if behind or "/stubs" in library["path"]:
            culprits.append(library["folder"])
            lines.append(f"{library['path']} comes before the driver's own libcuda.so.1.")
    if culprits:
        kept = os.pathsep.join(folder for folder in path["folders"] if folder not in culprits)
        where = f" (set in {listed(path['set_in'])})" if path["set_in"] else ""
        lines = [*lines[:3], f"LD_LIBRARY_PATH{where} is {shlex.quote(os.pathsep.join(path['folders']))}."]
        yield Observation("library-shadowed", "\n".join(lines), {"clean_library_path": kept} if kept else {})


def imports(patient: HostReport) -> Iterator[Observation]:
    found = environment(patient)
    for name, module in found.facts.get("modules", {}).items():
        heard = patient.heard(module["output"], found.clues_for(name), failed=not module["ok"])
        if not patient.running and not patient.loaded:
            # That there is no driver is for the driver's rules to explain.
            if "libcuda.so" in module["output"]:
                continue
            heard = [each for each in heard if each.cause not in ("no-gpu", "driver-not-loaded")]
        if module["ok"]:
            yield from (each for each in heard if not each.check)
        elif heard:
            yield from heard
        else:
            step = "A first computation with" if module["imported"] else "Importing"
            evidence = f"{step} {name} fails:\n{last_lines(module['output'], 3)}"
            command = shlex.join([found.facts["path"], "-X", "faulthandler", "-c", f"import {name}"])
            yield Observation("framework-fails", evidence, found.clues_for(name), check=command)


def _allows(versions: SpecifierSet, version: str) -> bool:
    try:
        return versions.contains(Version(version), prereleases=True)
    except InvalidVersion:
        return True


RULES = (
    build_fits_host,
    numpy,
    companions,
    cupy,
    lost_libraries,
    torch_wheels,
    unresolved_libraries,
    shadowed_libraries,
    imports,
)
