"""Which kernel a reboot would bring."""

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.system.kernels import newer_kernel


@pytest.mark.parametrize(
    ("running", "expected"),
    [("6.1.0-9-amd64", "6.1.0-10-amd64"), ("6.1.0-10-amd64", None), ("6.1.0-8-amd64", None)],
)
def test_a_newer_kernel_is_of_the_same_flavour_and_never_in_a_container(tmp_path, running, expected):
    for release in ("6.1.0-9-amd64", "6.1.0-10-amd64", "6.1.0-11-rt-amd64"):
        (tmp_path / f"vmlinuz-{release}").touch()
    assert newer_kernel(tmp_path, running) == expected
