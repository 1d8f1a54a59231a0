"""What the sweep covers: each build of the catalog, with a request that gets it."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.versions import numbers, release_order
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan

SYSTEM = "debian12"
GPUS = ("T4", "V100", "A100", "H100", "P100", "K80")  # the first that a build serves is declared
TORCH_INDEX, NVIDIA_INDEX = "PyTorch's index", "NVIDIA's index"
RUNFILE, SYSTEM_ONLY = "NVIDIA's runfile", "NVIDIA's system packages"
GIT_HOST = "its makers' git repository"
# By the id of the rule that refuses a stack for want of it.
_NO_SOURCE = {
    "obtainable": "a CUDA that has no package and no known runfile",
    "host-compiler": "a gcc older than conda-forge has",
}


@dataclass(frozen=True)
class Subject:
    name: str  # the build's id
    component: str
    version: str
    cuda: str | None
    arguments: tuple[str, ...] = ()  # for `dlstack lock` and `dlstack run`
    stack: dict = field(default_factory=dict)  # as it is planned
    needs: tuple[str, ...] = ()  # the sources other than the registries
    refusal: str | None = None  # why no request gets it


def subjects(catalog, is_selected):
    """Yield each build, and nvcc for each CUDA series. Planning takes time, so it skips unwanted components."""
    for builds in catalog.builds.values():
        if any(is_selected(build.id) for build in builds):
            # A companion's release may be listed again, under the same id, for other releases of its framework.
            first_listed = {build.id: build for build in reversed(builds)}
            yield from (_build(build, catalog) for build in builds if first_listed[build.id] is build)
    if any(is_selected(f"nvcc-{series}") for series in catalog.cuda):
        yield from map(_nvcc, catalog.cuda)


def sample(catalog):
    """Return the names of a build of each framework's release, and of both ends of each kind of build."""
    names = {f"nvcc-{series}" for series in catalog.cuda}
    for component, builds in catalog.builds.items():
        kinds = defaultdict(list)
        for build in sorted(builds, key=lambda build: release_order(build.version)):
            kinds[build.variant, build.source, build.beside].append(build.id)
        names.update(end for members in kinds.values() for end in (members[0], members[-1]))
        if component in catalog.frameworks:
            names.update({build.version: build.id for build in reversed(builds)}.values())
    return names


def _nvcc(series):
    known = {"name": f"nvcc-{series}", "component": "nvcc", "version": series, "cuda": series}
    return _planned(known, ["nvcc", f"cuda=={series}"], GPUS, source=None, build_id=None)


def _build(build, catalog):
    known = {"name": build.id, "component": build.component, "version": build.version, "cuda": build.cuda}
    if build.source == "nvidia":
        return Subject(**known, needs=(SYSTEM_ONLY,))
    framework = catalog.framework_of(build.component)
    source = {"source": "pypi"}.get(build.source, build.source) if framework and framework.source_order else None
    specs = [f"{build.component}=={build.version}", *([f"cuda=={build.cuda}"] if build.cuda else [])]
    # A build with no GPU code of its own may go only with a framework's CUDA build.
    gpus = GPUS if build.cuda else ("none", *GPUS)
    subject = _planned(known, specs, gpus, source, build.id)
    # A companion from PyPI may go only with a framework from elsewhere.
    return _planned(known, specs, gpus, None, build.id) if subject.refusal and build.beside else subject


def _planned(known, specs, gpus, source, build_id):
    """Return the subject with the first of the GPUs for which the solver takes that very build."""
    refusals = []
    for gpu in gpus:
        variables = {"dlstack_specs": specs, "dlstack_gpu": gpu, "dlstack_os": SYSTEM, "dlstack_source": source}
        try:
            (stack,) = make_plan(parse_request({k: v for k, v in variables.items() if v}), None)["stacks"]
        except Refusal as refusal:
            if set(refusal.rules) & _NO_SOURCE.keys() and len(refusal.rules) == 1:
                return Subject(**known, needs=(_NO_SOURCE[refusal.rules[0]],))
            refusals.append(str(refusal))
            continue
        if build_id in (None, *stack["choice"]["builds"]):
            arguments = (*specs, "--gpu", gpu, *(("--source", source) if source else ()))
            return Subject(**known, arguments=arguments, stack=stack, needs=_needs(stack["recipe"]))
        refusals.append(f"The solver takes {', '.join(stack['choice']['builds'])} instead.")
    return Subject(**known, refusal=refusals[0])


def _needs(recipe):
    sources = {pin["from"] for pin in recipe["pins"].values()}
    needed = {TORCH_INDEX: "pytorch" in sources, NVIDIA_INDEX: "nvidia" in sources, RUNFILE: recipe["runfiles"]}
    needed[GIT_HOST] = any(pin.get("url", "").startswith("git+") for pin in recipe["pins"].values())
    return tuple(site for site, is_needed in needed.items() if is_needed)


def oldest_and_newest(offered, components):
    """Return those to install: of each component, both ends of each CUDA major and of the CPU's builds."""

    def group(subject):
        return subject.component, numbers(subject.cuda or "0")[0]

    def age(subject):
        return numbers(subject.version), numbers(subject.cuda or "0")

    ordered = sorted(
        (subject for subject in offered if subject.component in components), key=lambda s: (group(s), age(s))
    )
    groups = [list(members) for _, members in groupby(ordered, group)]
    return list({end.name: end for members in groups for end in (members[0], members[-1])}.values())
