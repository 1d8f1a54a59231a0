"""Turns the solver's picks into the stacks of a plan."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..inputs.arguments import command_for
from ..model.catalog import SOURCES, Build
from ..model.errors import Refusal, listed
from ..model.facts import Facts, NotebookFacts
from ..model.request import Request
from ..model.stack import Stack
from ..model.versions import code_for
from ..solver.era import is_after_its_time
from ..solver.goal import Pick, installed_builds
from ..solver.known_faults import described
from ..solver.listed import is_unknown_release, software_lines
from ..solver.mends import mended_faults
from ..solver.notebook import notebooks_own, with_cudnn
from ..solver.recipe import recipe
from ..solver.rules import least_driver, served_gpus
from ..solver.search import fallbacks, on_other_pythons, passed_over
from ..solver.source_builds import as_built, having, sure_compiler, with_each_compiler
from ..solver.stack import check_plan, new_stack, stack_faults, target_on
from .projects import with_project


def planned_stack(pick: Pick, request: Request, facts: Facts | None) -> Stack:
    stack = _with_its_stand_ins(pick, request, facts)
    notebook = facts.get("notebook") if facts else None
    fresh = pick.goal.stack.name not in pick.goal.machine.installed and not request.upgrade
    if notebook and fresh and (versions := notebooks_own(pick, notebook)):
        return _in_the_notebook(stack, versions, notebook, request)
    stack["notes"] += _faults_avoided(pick)
    stack["fallbacks"] = list(_fallbacks(pick, request, facts))
    return stack


def _with_its_stand_ins(pick: Pick, request: Request, facts: Facts | None) -> Stack:
    stack = _stack(pick, request, facts)
    if others := [_stack(other, request, facts) for other in on_other_pythons(pick)]:
        stack["other_pythons"] = others
    return stack


def _stack(pick: Pick, request: Request, facts: Facts | None) -> Stack:
    candidate, goal = pick.candidate, pick.goal
    stack = new_stack(
        goal.stack.name,
        goal.machine,
        goal.catalog,
        versions=candidate.versions,
        builds=candidate.choice["builds"],
        source=next((build.source for build in candidate.builds), "conda-forge"),
        recipe=recipe(pick),
        target=target_on(goal.machine, has_cuda=bool(candidate.cuda), forced=bool(pick.forced)),
        command=command_for(replace(request, stacks=(goal.stack,)), "run"),
    )
    stack["choice"] = candidate.choice
    stack["least_driver"] = least_driver(candidate, goal.catalog)
    stack["notes"] = list(_notes(pick))
    stack["with_compiler"] = with_each_compiler(pick)
    record = goal.machine.installed.get(goal.stack.name) if goal.installed else None
    stack = as_built(having(sure_compiler(pick), stack), record.get("recipe") if record else None)
    if record and record.get("recipe") == stack["recipe"]:
        stack["proven"] = record.get("proven")
    stack["host_compiles"] = bool(facts and facts.get("c_compiler"))
    return with_project(stack, pick, record)


def _in_the_notebook(stack: Stack, versions: dict[str, str], notebook: NotebookFacts, request: Request) -> Stack:
    """Return the stack with the notebook's own Python and packages in place of those that would be installed."""
    own = listed(stack["check_plan"]["frameworks"])
    return {
        **stack,
        "source": "notebook",
        "path": notebook["prefix"],
        "python": notebook["executable"],
        "versions": versions,
        "check_plan": check_plan(versions, (), request.catalog),
        "known_faults": stack_faults(with_cudnn(versions, notebook), (), stack["target"]["gpus"], request.catalog),
        "least_driver": None,
        "notes": [f"The notebook's own {own} meets the request, so nothing is installed. --name makes a stack anyway."],
        "fallbacks": [],
    }


def _fallbacks(pick: Pick, request: Request, facts: Facts | None) -> Iterator[Stack]:
    for other in fallbacks(pick):
        try:
            yield _with_its_stand_ins(other, request, facts)
        except Refusal:
            continue  # The user's other packages rule that build out.


def _notes(pick: Pick) -> Iterator[str]:
    """Yield why the choice is what it is, and what to know about it."""
    candidate, goal = pick.candidate, pick.goal
    cuda = candidate.cuda
    for build in candidate.builds:
        yield build.guess or f"{build} from {SOURCES[build.source]} {_why_chosen(build, pick)}."
        for gpu in served_gpus(candidate, goal):
            if (arch := code_for(gpu.capability, build.archs)) and arch != gpu.capability:
                yield f"The {gpu.name} (compute capability {gpu.capability}) runs its {arch} code."
    for build in candidate.companions:
        framework = goal.catalog.companions[build.component].framework
        if build.source == "source":
            yield _source_note(build, pick)
        else:
            yield f"{build.component} {build.version} from {SOURCES[build.source]} matches this {framework}."
    yield from _unjudged_lines(pick)
    for fault in mended_faults(candidate, goal):
        yield f"It gets the libraries of CUDA {candidate.versions['cuda']}, to mend {fault.id}. {described(fault)}"
    for name in pick.unmatched:
        partner = goal.catalog.companions[name].framework if name in goal.catalog.companions else "this host"
        yield (
            f"{name} was installed as an ordinary package and stays as it is: it is neither matched with {partner} "
            "nor checked. --upgrade rebuilds the stack with the one that matches."
        )
    if cuda and goal.wants_cuda and not pick.forced and goal.driver_is_behind(cuda):
        yield (
            f"Driver {goal.driver} runs CUDA {cuda.series} by minor-version compatibility: prebuilt kernels work, but "
            f"PTX that is compiled at run time needs {cuda.paired_driver}."
        )
    for build in candidate.frameworks if cuda and goal.stack.project else ():
        if not build.cuda:
            yield f"{build.component} stays on the CPU, beside the project's own framework."
    if not candidate.builds and not goal.stack.project:
        choices = listed(goal.catalog.frameworks, "or")
        yield f"The SPECs name no framework, so the stack has none. To add one: {choices}."


def _source_note(build: Build, pick: Pick) -> str:
    known, cuda = pick.goal.catalog.companions[build.component], pick.candidate.cuda
    how = f"built from source against this {known.framework}"
    if build.compiles:
        tools = f"nvcc {cuda.series} and gcc are" if cuda and build.compiles == "nvcc" else "gcc is"
        how += f", once for a host. That can take {known.build_time or 'minutes'}, and {tools} added for it"
    if build.makers_wheel:
        return f"{build} comes as its makers' wheel, if they have one for this stack. Otherwise it is {how}."
    return f"{build} is {how}."


def _unjudged_lines(pick: Pick) -> Iterator[str]:
    """Yield a note on each framework or companion among the other packages that the solver could not judge."""
    catalog = pick.goal.catalog
    for line in software_lines(pick.goal.stack, catalog):
        if line.is_constraint or line.known.name in pick.candidate.versions:
            continue
        if is_unknown_release(line, catalog):
            yield f"The catalog lacks {line.wanted}, so it is an ordinary package: imported, but not matched."
        elif line.wanted.url and line.known.name in catalog.frameworks:
            yield f"{line.wanted.name} comes from a URL, so it is imported, but not matched with this host."


def _faults_avoided(pick: Pick) -> Iterator[str]:
    """Yield why the build that the user may expect was not chosen."""
    goal, other = pick.goal, passed_over(pick)
    for fault in goal.faults_of(other) if other else ():
        if fault not in goal.faults_of(pick.candidate):
            yield f"{other} is passed over for the known fault {fault.id}. {described(fault)}"


def _why_chosen(build: Build, pick: Pick) -> str:
    candidate, goal = pick.candidate, pick.goal
    if goal.installed and [own.id for own in candidate.builds] == installed_builds(goal):
        choice = candidate.choice
        if (choice["cuda"], choice["python"]) == (goal.installed["cuda"], goal.installed["python"]):
            return "is installed and still fits"
    spec = goal.spec(build.component)
    if spec and (spec.url or any(clause.operator == "==" and "*" not in clause.version for clause in spec.versions)):
        return "is what was asked for"
    if build.component in goal.stack.loosened:
        return "is the oldest that fits, from the project's own on"
    if is_after_its_time(build.component, build.version, goal.stack):
        return f"is the oldest that fits and can be imported on this host, as none of {goal.stack.as_of} will do"
    if goal.stack.as_of:
        return f"is the newest of {goal.stack.as_of} that fits"
    if limiting := [own.component for own in candidate.companions if own.made_for]:
        return f"fits, and suits {listed(limiting)} best"
    return "is the newest that fits"
