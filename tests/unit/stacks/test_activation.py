"""What makes an installed generation usable."""

import subprocess

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.activation import activation_script
from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.executable_stacks import clear_executable_stacks


@pytest.mark.parametrize(("before", "after"), [({}, ""), ({"LD_LIBRARY_PATH": "/host"}, ":/host")])
def test_paths_stay_text_and_get_no_empty_entry(tmp_path, before, after):
    folder = tmp_path / 'it\'s $(touch ran) `id` "x"'
    script = activation_script({}, [], [folder]) + 'printf %s "$LD_LIBRARY_PATH"'
    printed = subprocess.check_output(["/bin/sh", "-c", script], env=before, cwd=tmp_path, text=True)
    assert printed.removesuffix(":/usr/lib64-nvidia") == f"{folder}{after}"


def test_an_executable_stack_is_cleared_without_touching_the_cached_file(tmp_path):
    # An ELF header and one program header: PT_GNU_STACK, readable, writable and executable.
    header = b"\x7fELF\x02\x01".ljust(32, b"\0") + (64).to_bytes(8, "little") + bytes(14) + b"\x38\0\x01\0" + bytes(6)
    cached, library = tmp_path / "cached.so", tmp_path / "lib/python3.8/site-packages/libmxnet.so"
    cached.write_bytes(header + b"\x51\xe5\x74\x64\x07" + bytes(51))
    library.parent.mkdir(parents=True)
    library.hardlink_to(cached)
    assert clear_executable_stacks(tmp_path) == ["lib/python3.8/site-packages/libmxnet.so"]
    assert (library.read_bytes()[68], cached.read_bytes()[68]) == (6, 7)
