"""What is special about a hosted notebook: its accelerator is a menu choice, and its own framework may already do."""

from __future__ import annotations

from collections.abc import Mapping

from ..inputs.requirements import as_requirement
from ..inputs.spellings import cuda_in_name
from ..model.catalog import Catalog, Framework
from ..model.errors import BadInput, Refusal
from ..model.facts import Facts, NotebookFacts
from ..model.request import Request
from ..model.versions import numbers, series
from .goal import Candidate, Pick
from .known_faults import faults_of
from .rules import clashes


def runtime_notes(request: Request, facts: Facts | None, gpu_found: bool) -> list[str]:
    """Return the notes for a notebook's profile, or raise if the request makes no sense on Colab."""
    if not request.profile.notebook:
        return []
    if request.system:
        raise BadInput(f"The profile {request.profile.name} never changes the system. Ask for CUDA as a SPEC instead.")
    if facts and facts["colab"] and not gpu_found and request.gpus is None:
        raise Refusal(
            "This Colab runtime has no GPU. In the menu choose Runtime > Change runtime type, pick a GPU under "
            "Hardware accelerator, and run this again. To go on with the CPU, add --gpu none.",
            ["colab-accelerator"],
        )
    return ["This is not a Colab runtime. The profile works here all the same."] if facts and not facts["colab"] else []


def notebooks_own(pick: Pick, notebook: NotebookFacts) -> dict[str, str] | None:
    """Return the versions of the notebook's own framework, if that meets the request and no rule speaks against it."""
    goal, packages = pick.goal, notebook["packages"]
    stack, catalog = goal.stack, goal.catalog
    framework = catalog.frameworks.get(goal.components[0]) if len(goal.components) == 1 else None
    if not framework or not framework.in_notebooks or stack.given_name or stack.source:
        return None
    if stack.as_of or stack.conda or stack.native or stack.folders or stack.imports or stack.smoke:
        return None
    cuda = _cuda_of(framework, notebook, catalog)
    if goal.stays_on_cpu(framework.name):
        return None
    if not {framework.name, "numpy"} <= set(packages) or (goal.wants_cuda and not cuda):
        return None
    companions = [
        name
        for name, known in catalog.companions.items()
        if known.framework == framework.name and (not known.optional or goal.spec(name))
    ]
    versions = {"python": notebook["python"], **({"cuda": cuda} if cuda else {})}
    for name in (framework.name, *companions, "numpy"):
        if name in packages:
            versions[name] = packages[name].partition("+")[0]
    variant = f"cu{cuda.replace('.', '')}" if cuda else "cpu"
    specs = [spec for spec in stack.specs if spec.name != "jupyter"]
    met = all(spec.name in versions and not spec.url and spec.allows(versions[spec.name], variant) for spec in specs)
    if not met or not _has_all(stack.extras, packages):
        return None
    # A build that the catalog lacks is left to the checks.
    builds = catalog.builds[framework.name]
    if known := next((b for b in builds if (b.version, b.cuda) == (versions[framework.name], cuda)), None):
        candidate = Candidate((known,), catalog.cuda.get(cuda or ""), versions["python"], versions["numpy"], None)
        if any(clash.forceable for clash in clashes(candidate, goal)):
            return None
    if any(fault.fatal for fault in faults_of(with_cudnn(versions, notebook), (), goal.possible_faults)):
        return None
    return {**versions, "python": series(versions["python"])}


def _cuda_of(framework: Framework, notebook: NotebookFacts, catalog: Catalog) -> str | None:
    """Return the CUDA of the notebook's own framework. One that does not bring it takes that of the wheels there."""
    packages = notebook["packages"]
    if framework.brings_cuda:
        return notebook["cuda"]
    builds = [build for build in catalog.builds[framework.name] if build.version == packages.get(framework.name)]
    majors = {numbers(build.cuda)[0] for build in builds if build.cuda}
    if framework.gpu_packages:
        plugins = [cuda_in_name(name) for name in packages if catalog.with_gpu_package(name) is framework]
        majors = {major for major in majors if any(plugin and plugin.allows(str(major)) for plugin in plugins)}
    runtimes = (version for name, version in packages.items() if name.startswith("nvidia-cuda-runtime"))
    return next((series(version) for version in runtimes if numbers(version)[0] in majors), None)


def with_cudnn(versions: Mapping[str, str], notebook: NotebookFacts) -> dict[str, str]:
    """Return the versions of a notebook's own framework with that of its cuDNN wheel, which a known fault may name."""
    cudnn = notebook["packages"].get(f"nvidia-cudnn-cu{versions.get('cuda', '').partition('.')[0]}")
    return {**versions, "cudnn": cudnn} if cudnn else dict(versions)


def _has_all(lines: tuple[str, ...], packages: Mapping[str, str]) -> bool:
    return all(
        wanted
        and not (wanted.url or wanted.extras)
        and wanted.name in packages
        and wanted.specifier.contains(packages[wanted.name], prereleases=True)
        for wanted in map(as_requirement, lines)
    )
