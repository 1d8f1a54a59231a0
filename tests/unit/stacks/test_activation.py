"""What makes an installed generation usable."""

import os
import shutil
import subprocess

import pytest
from support.generations import write

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks import activation
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.activation import activation_script
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.executable_stacks import clear_executable_stacks


@pytest.mark.parametrize(("before", "after"), [({}, ""), ({"LD_LIBRARY_PATH": "/host"}, ":/host")])
def test_paths_stay_text_and_get_no_empty_entry(tmp_path, before, after):
    folder = tmp_path / 'it\'s $(touch ran) `id` "x"'
    script = activation_script({}, [], [folder]) + 'printf %s "$LD_LIBRARY_PATH"'
    printed = subprocess.check_output(["/bin/sh", "-c", script], env=before, cwd=tmp_path, text=True)
    drivers = "".join(f":{folder}" for folder in activation.DRIVER_FOLDERS if os.path.isdir(folder))
    assert printed == f"{folder}{after}{drivers}"


def test_the_drivers_folders_come_last_where_they_exist(tmp_path, monkeypatch):
    assert {"/usr/local/nvidia/lib64", "/usr/lib/wsl/lib", "/usr/lib64-nvidia"} == set(activation.DRIVER_FOLDERS)
    monkeypatch.setattr(activation, "DRIVER_FOLDERS", (tmp_path / "absent", tmp_path))
    script = activation_script({}, [], ["/stack"]) + 'printf %s "$LD_LIBRARY_PATH"'
    printed = subprocess.check_output(["/bin/sh", "-c", script], env={"LD_LIBRARY_PATH": "/host"}, text=True)
    assert printed == f"/stack:/host:{tmp_path}"


def environment_in(generation, *programs, **recipe):
    for name in ("python", "python3", *programs):
        write(generation / "bin" / name, "").chmod(0o755)
    (generation / "lib/python3.6/site-packages").mkdir(parents=True)
    activation.write_launchers(generation, "it", {"nvcc": False, "wheels": [], **recipe})
    printed = subprocess.check_output([generation / "dlstack/run", "env"], env={"PATH": "/usr/bin:/bin"}, text=True)
    return dict(line.split("=", 1) for line in printed.splitlines())


def test_cc_is_the_stacks_compiler_and_gcc_stays_the_hosts(tmp_path):
    found = environment_in(tmp_path, "x86_64-conda-linux-gnu-gcc", "x86_64-conda-linux-gnu-g++")
    assert os.path.realpath(found["CC"]) == f"{tmp_path}/bin/x86_64-conda-linux-gnu-gcc"
    assert os.path.realpath(found["CXX"]) == f"{tmp_path}/bin/x86_64-conda-linux-gnu-g++"
    assert found["PATH"] == f"{tmp_path}/bin:/usr/bin:/bin:{tmp_path}/dlstack/bin"


def test_cc_is_one_word_whatever_the_path(tmp_path):
    generation = tmp_path / "my stacks"
    found = environment_in(generation, "x86_64-conda-linux-gnu-gcc", "x86_64-conda-linux-gnu-g++")
    (word,) = found["CC"].split()
    assert shutil.which(word, path=found["PATH"]) == f"{generation}/bin/x86_64-conda-linux-gnu-gcc"


def test_a_stack_with_no_compiler_and_no_toolkit_names_none(tmp_path):
    assert environment_in(tmp_path).keys().isdisjoint({"CC", "CXX", "CUDA_PATH", "CUDA_HOME"})


def test_a_wheel_of_headers_is_the_cuda_path(tmp_path):
    found = environment_in(tmp_path, wheels=["nvidia-cuda-runtime-cu11==11.7.99"])
    assert found["CUDA_PATH"] == f"{tmp_path}/lib/python3.6/site-packages/nvidia/cuda_runtime"
    assert "CUDA_HOME" not in found


def test_an_executable_stack_is_cleared_without_touching_the_cached_file(tmp_path):
    # An ELF header and one program header: PT_GNU_STACK, readable, writable and executable.
    header = b"\x7fELF\x02\x01".ljust(32, b"\0") + (64).to_bytes(8, "little") + bytes(14) + b"\x38\0\x01\0" + bytes(6)
    cached, library = tmp_path / "cached.so", tmp_path / "lib/python3.8/site-packages/libmxnet.so"
    cached.write_bytes(header + b"\x51\xe5\x74\x64\x07" + bytes(51))
    library.parent.mkdir(parents=True)
    library.hardlink_to(cached)
    assert clear_executable_stacks(tmp_path) == ["lib/python3.8/site-packages/libmxnet.so"]
    assert (library.read_bytes()[68], cached.read_bytes()[68]) == (6, 7)
