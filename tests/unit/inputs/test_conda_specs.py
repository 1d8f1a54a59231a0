"""conda's specs, as pip's. Stacks' recipes hold these very lines, so even their spelling has to stay."""

import subprocess
import sys

import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.project.conda_specs import parse_conda_spec
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

FORK_AND_EXIT = f"""
import os
from {parse_conda_spec.__module__} import parse_conda_spec
parse_conda_spec("numpy=1.19")
assert len(os.listdir("/proc/self/task")) == 1, "a thread has started"
if os.fork():
    assert os.wait()[1] == 0
print(parse_conda_spec("conda-forge::scipy>=1").versions)
"""


@pytest.mark.parametrize(
    ("typed", "line", "build"),
    [
        ("NumPy", "NumPy", ""),
        ("numpy=1.19", "numpy==1.19.*", ""),
        ("numpy 1.19", "numpy==1.19.*", ""),
        ("numpy==1.19", "numpy==1.19", ""),
        ("numpy=1.19.2", "numpy==1.19.2", ""),
        ("numpy=1.19.2*", "numpy==1.19.2.*", ""),
        ("numpy=1.19.2=py38*", "numpy==1.19.2", "py38*"),
        ("numpy=1.19=py38_0", "numpy==1.19.*", "py38_0"),
        ("pytorch=*=*cuda*", "pytorch", "*cuda*"),
        ("conda-forge/linux-64::scipy >= 1.5, <2", "scipy>=1.5,<2", ""),
        ("dask=2021.04.0", "dask==2021.04.0", ""),
        ("dask>=2021.04,<2021.05", "dask>=2021.04,<2021.05", ""),
        ("x=1.0.0RC1", "x==1.0.0RC1", ""),
        ("x=1!3.4.*", "x==1!3.4.*", ""),
        ("gz-msgs11-python", "gz-msgs11-python", ""),
        ("numpy[version='>=1.19']", "numpy>=1.19", ""),
        ("numpy[version='1.19.*', build=py38_0]", "numpy==1.19.*", "py38_0"),
        ("numpy >=1.8,<2|==1.7", "numpy>=1.8,<2", ""),
        ("python 3.10|3.9", "python==3.10.*", ""),
        ("numpy=1.8,<2", "numpy==1.8.*,<2", ""),
        ("numpy>=1.8.*", "numpy>=1.8", ""),
    ],
)
def test_a_spec_as_a_line_for_pip(typed, line, build):
    spec = parse_conda_spec(typed)
    assert (spec.name + spec.versions, spec.build) == (line, build)


@pytest.mark.parametrize(
    "typed", ["numpy=>1", "numpy=", "numpy>=1 <2", "x[extra]", "x >=1,(<2|>3)", "https://a.invalid/c/x-1-0.conda"]
)
def test_what_would_lose_a_bound_is_refused(typed):
    with pytest.raises(BadInput, match="Write"):
        parse_conda_spec(typed)


def test_a_process_that_has_parsed_can_fork_and_exit():
    done = subprocess.run([sys.executable, "-c", FORK_AND_EXIT], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, ">=1\n>=1\n", "")
