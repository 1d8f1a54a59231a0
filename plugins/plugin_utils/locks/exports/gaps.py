"""Says what a file cannot hold of a stack, and writes that at its head."""

from __future__ import annotations

import shlex
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ....module_utils.facts.cuda_libraries import is_cuda_library
from ...model.errors import listed
from ...model.platform import PLATFORM
from ...model.stack import Wheel
from . import pip_lines
from .portable import Portable

MARK = "# Exported by dlstack"
_OTHER_FORMATS = "--format conda or --format dockerfile"
_CUDA_PACKAGES = ("cuda", "cudnn", "cutensor", "nccl")


class Gap(NamedTuple):
    subject: str  # in a few words
    remedy: str
    commands: Sequence[str] = ()
    is_grave: bool = False  # without it, the framework is missing or has no GPU


class Written(NamedTuple):
    text: str
    gaps: list[Gap]


def written(stack: Portable, usage: Sequence[str], gaps: Iterable[Gap], body: str) -> Written:
    """Put the head above the body. `usage` is a sentence, and then the commands that it leads to."""
    gaps = list(gaps)
    versions = ", ".join(f"{name} {version}" for name, version in stack.versions.items())
    lines = _wrapped(f"{MARK[2:]} from the stack {stack.name} ({versions}).")
    if stack.is_unproven:
        lines += ["", "WARNING: the stack is unproven: a check failed or did not end."]
    for gap in (gap for gap in gaps if gap.is_grave):
        lines += ["", *_wrapped(f"WARNING: this file lacks {gap.subject}. {gap.remedy}")]
    lines += ["", *_wrapped(usage[0]), *(f"    {command}" for command in usage[1:])]
    if lesser := [gap for gap in gaps if not gap.is_grave]:
        lines += ["", "This file does not hold:"]
        for gap in lesser:
            lines += _wrapped(f"- {gap.subject}. {gap.remedy}", "  ")
            lines += [f"    {command}" for command in gap.commands]
    head = "".join(f"# {one_line(line)}".rstrip() + "\n" for line in lines)
    return Written(f"{head}\n{body}", gaps)


def one_line(text: str) -> str:
    """Spell out whatever could end a comment, in any of the formats."""
    return "".join(own if own.isprintable() else own.encode("unicode_escape").decode() for own in text)


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(one_line(text), 116, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def of_every_format(stack: Portable) -> Iterator[Gap]:
    if stack.driver:
        yield Gap("the NVIDIA driver", f"For a GPU, the host needs {stack.driver} or later.")
    if stack.runfiles:
        remedy = f"It came from NVIDIA's {listed(stack.runfiles)}, whose licence each user must accept."
        yield Gap(f"the CUDA {stack.cuda} toolkit", f"{remedy} Install that, and set CUDA_HOME.", is_grave=True)
    for name, described in stack.withheld.items():
        remedy = "It has no public address. Get it from the stack's owner, and install it with pip install --no-deps."
        yield Gap(described, remedy, is_grave=name in stack.frameworks)
    if stack.with_logins:
        yield Gap(f"the login for {listed(stack.with_logins)}", "pip and git read one from ~/.netrc.")
    if stack.by_hand:
        yield Gap(f"what was installed by hand ({', '.join(stack.by_hand)})", "Install it in the same way.")


def of_the_indexes(stack: Portable) -> Iterator[Gap]:
    """For the formats that leave it to pip to find the files."""
    # PyPI takes no version with a +.
    elsewhere = [row["name"] for row in stack.wheels if "+" in row["version"] and not {"url", "path"} & row.keys()]
    if stack.had_other_sources or (elsewhere and not stack.index_options):
        which = f"{listed(elsewhere)}, and any other package" if elsewhere else "a package"
        remedy = f"For {which} that PyPI lacks, set PIP_EXTRA_INDEX_URL or PIP_FIND_LINKS."
        yield Gap("the other indexes that the stack was built from", remedy)


def of_pips_formats(stack: Portable) -> Iterator[Gap]:
    """What a file lacks that holds only wheels."""
    release = next((row["version"] for row in stack.conda if row["name"] == "python"), stack.python)
    yield Gap(f"Python {stack.python}", f"The stack has {release}.")
    remedy = f"To have that too, export with {_OTHER_FORMATS}."
    if stack.from_conda:
        is_grave = any(name in stack.frameworks for name in stack.from_conda)
        yield Gap(f"{listed(stack.from_conda)}, from conda-forge", remedy, is_grave=is_grave)
    cuda = [row for row in stack.natives if _is_of_cuda(row["name"])]
    others = [row for row in stack.natives if row not in cuda]
    for what, rows in (("CUDA's packages", cuda), ("other packages", others)):
        if rows:
            names = ", ".join(f"{row['name']} {row['version']}" for row in rows)
            # With nvcc they may be only the compiler, beside a framework that brings its own libraries.
            is_grave = rows is cuda and not stack.nvcc and not stack.from_conda
            yield Gap(f"{what} from conda-forge ({names})", remedy, is_grave=is_grave)


def _is_of_cuda(package: str) -> bool:
    return package.startswith(_CUDA_PACKAGES) or is_cuda_library(f"{package}.so")


def of_a_list(stack: Portable) -> Iterator[Gap]:
    """What one call of pip cannot do, and the launcher would."""
    if built := [row for row in pip_lines.in_the_list(stack) if row.get("build")]:
        yield _of_sources(stack, built)
    later = pip_lines.after_the_list(stack)
    for row in later:
        yield Gap(
            f"{row['name']} {row['version']}", f"{_why_later(row)} Afterwards, run:", pip_lines.commands(stack, row)
        )
    if stack.has_project:
        remedy = f"They are at {stack.project_git}." if stack.project_git else "Get them from the stack's owner."
        yield Gap("the project's own files", remedy)
    if settings := _launchers_settings(stack):
        yield Gap("the variables that the stack's launcher sets", f"There, {listed(settings)}.")
    if stack.patched:
        remedy = "If glibc 2.41 or later will not load one, for its executable stack, run in site-packages:"
        command = shlex.join(["patchelf", "--clear-execstack", *stack.patched])
        yield Gap("dlstack's changes to old libraries", remedy, [command])


def _of_sources(stack: Portable, rows: Sequence[Wheel]) -> Gap:
    remedy = "pip builds from source"
    if compilers := sorted({row["compiles"] for row in rows if "compiles" in row}):
        remedy += f", with {listed(compilers)}"
    limits = [*stack.build_constraints, *(line for row in rows for line in row.get("older_tools", ()))]
    if limits:
        remedy += f". If that fails, name a file in PIP_BUILD_CONSTRAINT that holds {listed(dict.fromkeys(limits))}"
    return Gap(f"wheels of {listed(row['name'] for row in rows)}", f"{remedy}.")


def _why_later(row: Wheel) -> str:
    if "path" in row:
        return "It is built from the project, in whose top folder the commands start."
    if "extension" in row:
        return f"It is built against {row['extension']['against'] or 'the other packages'}, which must be there first."
    return "It has no hash, and pip wants one for every package of a file or for none."


def _launchers_settings(stack: Portable) -> list[str]:
    folders = ["site-packages/nvidia/*/lib"] if any(row["name"].startswith("nvidia-") for row in stack.wheels) else []
    if "torch" in stack.frameworks and any("extension" in row and "compiles" in row for row in stack.wheels):
        folders.append("site-packages/torch/lib")
    if any(_is_of_cuda(row["name"]) for row in stack.natives):
        folders.append("the lib/ of conda's packages")
    parts = [f"LD_LIBRARY_PATH names {listed(folders)}"] if folders else []
    if stack.nvcc:
        parts += ["CUDA_HOME names the toolkit", f"TORCH_CUDA_ARCH_LIST is {';'.join(stack.archs)}"]
    if stack.xla:
        parts.append("--xla_gpu_cuda_data_dir in XLA_FLAGS names a folder with bin/ptxas and nvvm/libdevice")
    return parts


def platform(stack: Portable) -> str:
    return f"{PLATFORM.machine} Linux (the packages were chosen on glibc {stack.glibc})"
