"""One Dockerfile that needs no other file. It has no heredocs, which Debian 12's buildah lacks."""

from __future__ import annotations

import posixpath
import shlex
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...model.catalog import Catalog
from ...model.platform import PLATFORM
from ...model.stack import Wheel
from ...model.versions import at_least, numbers
from . import gaps, image_layout, pip_lines
from .portable import Portable

PREFIX, PROJECT = "/opt/stack", "/opt/project"
MICROMAMBA = f"{PLATFORM.conda}/micromamba-2.9.0-0.tar.bz2"
MICROMAMBA_SHA256 = "8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd"
_LISTS = "/opt/stack-lists"
_OLDEST_GLIBC = "2.36"  # The mirrors drop older releases, and the build needs apt.
_PIP = "python -m pip install --no-deps --no-cache-dir --disable-pip-version-check"
# A step is one argument of sh, and Linux takes none of more than 128 kB.
_LARGEST_STEP = 60_000


def base_image(glibc: str, catalog: Catalog) -> str:
    """Return the oldest Debian, or else Ubuntu, whose glibc runs whatever was chosen for this one."""
    needed = max(glibc, _OLDEST_GLIBC, key=numbers)
    images = [
        (f"{family}:{name.removeprefix(family)}{suffix}", known.glibc)
        for family, suffix in (("debian", "-slim"), ("ubuntu", ""))
        for name, known in sorted(catalog.distributions.items(), key=lambda item: numbers(item[1].glibc))
        if name.startswith(family)
    ]
    newest = max(images, key=lambda image: numbers(image[1]))[0]
    return next((image for image, own in images if at_least(own, needed)), newest)


def write(stack: Portable, base: str, channel: str) -> gaps.Written:
    """`channel` is conda-forge's public address."""
    outside = [row for row in stack.wheels if posixpath.normpath(row.get("path", ".")).partition("/")[0] == ".."]
    stack = replace(stack, wheels=[row for row in stack.wheels if row not in outside])
    blocks = [
        f"ARG BASE_IMAGE={base}\nFROM ${{BASE_IMAGE}}",
        _run([_system_packages(stack)]),
        "# For mirrors, and for authorities that the base image adds. The image does not keep these variables.\n"
        f"ARG CONDA_CHANNEL={channel}\nARG PIP_INDEX_URL\nARG PIP_EXTRA_INDEX_URL\nARG PIP_FIND_LINKS\n"
        "ARG PIP_CERT=/etc/ssl/certs/ca-certificates.crt",
        *_conda_steps(stack),
        _environment(stack),
        *_wheel_steps(stack),
        *_later_steps(stack),
        'CMD ["bash"]',
    ]
    lacks = [*gaps.of_every_format(stack), *gaps.of_the_indexes(stack), *_own_gaps(stack, outside)]
    return gaps.written(stack, _usage(stack), lacks, "\n\n".join(blocks) + "\n")


def _usage(stack: Portable) -> list[str]:
    tag = stack.name.lower()
    opening = f"BASE_IMAGE may be any Debian or Ubuntu for {PLATFORM.machine} with glibc {stack.glibc} or later."
    if stack.runfiles:
        opening += f" For the toolkit, take one that has CUDA {stack.cuda} in /usr/local/cuda."
    if stack.has_project:
        source = f" ({stack.project_git})" if stack.project_git else ""
        opening += f" Build in the project's top folder{source}: all that .dockerignore does not name is copied in."
    return [
        f"{opening} To build and run it, with docker or podman:",
        f"docker build --tag {tag} --file Dockerfile .",
        f"docker run --rm -it {'--gpus all ' if stack.cuda else ''}{tag}",
    ]


def _own_gaps(stack: Portable, outside: Iterable[Wheel]) -> Iterator[gaps.Gap]:
    for row in outside:
        yield gaps.Gap(f"{row['name']} {row['version']}", "Its folder lies outside the project's.")
    if stack.cuda:
        yield gaps.Gap("NVIDIA's container toolkit", "The host needs it in order to give a container its GPUs.")


def _run(lines: Sequence[str], comment: str = "") -> str:
    step = "RUN set -e; \\\n    " + "; \\\n    ".join(lines)
    return f"# {comment}\n{step}" if comment else step


def _printed(lines: Iterable[str], redirection: str) -> str:
    return " \\\n        ".join([r"printf '%s\n'", *map(shlex.quote, lines), redirection])


def _list_steps(name: str, lines: Sequence[str]) -> Iterator[str]:
    count = max(1, _LARGEST_STEP // max((len(line) + 20 for line in lines), default=1))
    for start in range(0, len(lines), count):
        yield _run([f"mkdir -p {_LISTS}", _printed(lines[start : start + count], f">> {_LISTS}/{name}")])


def _system_packages(stack: Portable) -> str:
    packages = ["bzip2", "ca-certificates", "curl"]
    if stack.has_project or any(row.get("url", "").startswith("git+") for row in stack.wheels):
        packages.append("git")
    if not stack.has_compilers and any("compiles" in row for row in stack.wheels):
        packages.append("build-essential")  # The stack was built with its host's.
    install = "DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends --no-upgrade"
    return f"apt-get update; \\\n    {install} {' '.join(packages)}; \\\n    rm -rf /var/lib/apt/lists/*"


def _conda_steps(stack: Portable) -> Iterator[str]:
    yield from _list_steps("conda.txt", [f"{row['file']}#{row['sha256']}" for row in stack.conda])
    create = f"bin/micromamba create --yes --no-rc --root-prefix $PWD/root --prefix {PREFIX} --file explicit.txt"
    yield _run(
        [
            "mkdir /tmp/conda; cd /tmp/conda",
            f'curl --fail --silent --show-error --location --retry 3 --output archive "$CONDA_CHANNEL/{MICROMAMBA}"',
            f"echo '{MICROMAMBA_SHA256}  archive' | sha256sum --check",
            "tar --extract --bzip2 --file archive bin/micromamba",
            "echo @EXPLICIT > explicit.txt",
            f'while read -r file; do echo "$CONDA_CHANNEL/$file"; done < {_LISTS}/conda.txt >> explicit.txt',
            f'HOME=$PWD MAMBA_SSL_VERIFY="$PIP_CERT" {create}',
            "cd /; rm -rf /tmp/conda",
        ],
        "Exactly these packages of conda-forge, each checked against its hash.",
    )
    if lines := image_layout.compiler_lines(stack, PREFIX):
        yield _run(lines, "The compilers get their usual names, and what Python.h and Triton need of them.")


def _environment(stack: Portable) -> str:
    variables = {"LANG": "C.UTF-8", **image_layout.variables(stack, PREFIX)}
    if stack.cuda:
        variables |= {"NVIDIA_VISIBLE_DEVICES": "all", "NVIDIA_DRIVER_CAPABILITIES": "compute,utility"}
    return "ENV " + " \\\n    ".join(f'{name}="{value}"' for name, value in variables.items())


def _wheel_steps(stack: Portable) -> Iterator[str]:
    rows = [row for row in pip_lines.in_the_list(stack) if not row.get("build")]
    yield from _list_steps("wheels.txt", pip_lines.lines(stack, rows))
    lines = ["python -m ensurepip"]
    # The pip that an old Python comes with does not know the tags of later wheels.
    lines += [_installed(stack, [row]) for row in rows if row["name"] == "pip"]
    lines += [f"{_PIP} --requirement {_LISTS}/wheels.txt"] if rows else []
    site = image_layout.site_packages(stack, PREFIX)
    lines.append(_printed(image_layout.CLEAR_EXECUTABLE_STACKS.splitlines(), f"| python - {site}"))
    yield _run(
        lines, "The wheels. From 2.41 on, glibc loads no library that asks for an executable stack, so none may."
    )
    comment = "Links to the libraries that are loaded by name. All of lib/ would replace the system's OpenSSL."
    yield _run(image_layout.library_lines(stack, PREFIX), comment)


def _installed(stack: Portable, rows: Sequence[Wheel], *options: str, variables: Sequence[str] = ()) -> str:
    """Return the command that installs rows by their hashes."""
    command = " ".join(["|", *variables, _PIP, *options, "--requirement /dev/stdin"])
    return _printed(pip_lines.lines(stack, rows), command)


def _later_steps(stack: Portable) -> Iterator[str]:
    """Build each package that has no wheel. The project comes last, as it changes most often."""
    rows = [*(row for row in pip_lines.in_the_list(stack) if row.get("build")), *pip_lines.after_the_list(stack)]
    for row in (row for row in rows if "path" not in row):
        yield _run(_built_within(stack, row) if "extension" in row else _built_apart(stack, row))
    if stack.has_project:
        yield f"COPY . {PROJECT}\nWORKDIR {PROJECT}"
    for row in (row for row in rows if "path" in row):
        yield _run(_built_within(stack, row))


def _built_apart(stack: Portable, row: Wheel) -> list[str]:
    variables = pip_lines.build_variables(stack, row)
    variables |= dict.fromkeys(("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), "/tmp/limits.txt")
    if row["name"].startswith("tensorrt"):
        variables["NVIDIA_TENSORRT_DISABLE_INTERNAL_PIP"] = "1"  # Its setup.py would run a pip of its own.
    install = _installed(stack, [row], "--use-pep517", variables=pip_lines.assignments(variables))
    lines = [_printed(stack.build_constraints, "> /tmp/limits.txt"), install]
    if "older_tools" in row:
        lines[-1] += f" || {{ {_printed(row['older_tools'], '>> /tmp/limits.txt')}; {install}; }}"
    return [*lines, "rm /tmp/limits.txt"]


def _built_within(stack: Portable, row: Wheel) -> list[str]:
    """The tools of the build stay out of the stack, as they may be other versions than its own."""
    variables = {"PYTHONPATH": "/tmp/tools", **pip_lines.build_variables(stack, row)}
    words = [f'PATH="/tmp/tools/bin:{PREFIX}/dlstack/bin:$PATH"', *pip_lines.assignments(variables)]
    if "path" in row:
        words.append(f"$([ -e .git ] || echo env SETUPTOOLS_SCM_PRETEND_VERSION={row['version']})")
    if "path" in row or row.get("editable"):
        install = " ".join(
            [*words, _PIP, "--no-build-isolation --src /opt/src", shlex.join(pip_lines.install_words(row))]
        )
    else:
        install = _installed(stack, [row], "--no-build-isolation", f"--no-binary={row['name']}", variables=words)
    if "path" in row and row.get("editable") and "compiles" not in row:
        # As in the stack: its code is all in its folder, so only its commands are lost.
        link = f"> {image_layout.site_packages(stack, PREFIX)}/{row['name']}.pth"
        install += f" \\\n    || {_printed([posixpath.normpath(posixpath.join(PROJECT, row['path']))], link)}"
    tools = row["extension"]["tools"]
    return [*([_installed(stack, tools, "--target /tmp/tools")] if tools else []), install, "rm -rf /tmp/tools"]
