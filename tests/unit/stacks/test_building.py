"""How many jobs a build gets, and which line of a failed one is shown."""

import os

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.common.build_errors import failed_package, first_error
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.build_jobs import jobs_for

GIB = 2**30
AFTERWARDS = """
  ninja: build stopped: subcommand failed.
  Traceback (most recent call last):
    File "cpp_extension.py", line 2107, in _run_ninja_build
  subprocess.CalledProcessError: Command '['ninja', '-v']' returned non-zero exit status 1.
  RuntimeError: Error compiling objects for extension
  error: subprocess-exited-with-error
"""


@pytest.mark.parametrize(
    ("files", "jobs"),
    [
        ({}, 10),
        ({"proc/meminfo": "MemAvailable:   1000 kB"}, 1),
        ({"proc/meminfo": f"MemAvailable: {GIB} kB"}, 32),
        ({"proc/self/cgroup": "0::/job/step", "sys/fs/cgroup/job/memory.max": 7 * GIB}, 2),
        ({"proc/self/cgroup": "0::/", "sys/fs/cgroup/memory.max": "max"}, 10),
        ({"proc/self/cgroup": "4:memory:/job", "sys/fs/cgroup/memory/job/memory.limit_in_bytes": 9 * GIB}, 3),
    ],
)
def test_jobs_are_limited_by_memory_and_cores(files, jobs, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(32))
    monkeypatch.delenv("MAX_JOBS", raising=False)
    for name, text in {"proc/meminfo": f"MemTotal: 1 kB\nMemAvailable:   {30 * 2**20} kB", **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(str(text))
    assert jobs_for(3000, str(tmp_path)) == jobs
    monkeypatch.setenv("MAX_JOBS", "5")
    assert jobs_for(3000, str(tmp_path)) == 5


@pytest.mark.parametrize(
    "line",
    [
        "csrc/ops.cpp:3:10: fatal error: THC/THC.h: No such file or directory",
        '/tmp/a/csrc/ops.cu(41): error: identifier "AT_CHECK" is undefined',
        "nvcc fatal   : Unsupported gpu architecture 'compute_89'",
        "x86_64-conda-linux-gnu-g++: fatal error: Killed signal terminated program cc1plus",
        "/a/bin/ld: cannot find -lcudnn: No such file or directory",
    ],
)
def test_the_compilers_first_error_is_shown(line):
    noise = "  g++ -Werror=format -c error.cpp\n  a.h:1:1: warning: the error: is no error\n"
    assert first_error(f"{noise}  {line}\n  b.cpp:9:1: error: a consequence{AFTERWARDS}") == line


def test_with_no_compiler_it_is_the_exception_that_was_not_handled():
    output = "Traceback (most recent call last):\nKeyError: 1\n\nDuring handling of the above exception, another:\n"
    output += (
        "Traceback (most recent call last):\n  raise RuntimeError(\nRuntimeError:\nThe detected CUDA\nmismatches.\n"
    )
    assert first_error(output) == "RuntimeError: The detected CUDA mismatches."
    assert first_error("error: subprocess-exited-with-error\nerror in a setup command: use_2to3 is invalid.").endswith(
        "invalid."
    )


def test_the_package_is_read_from_uvs_message_even_where_that_wraps():
    assert failed_package("× Failed to build `some-op==1.0`") == ("some-op", "1.0")  # noqa: RUF001
    assert failed_package("Failed to download and build `op @\n  │ git+https://a.example/op`") == (
        "op",
        "git+https://a.example/op",
    )
