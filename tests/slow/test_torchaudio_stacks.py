"""Real torchaudio beside an old and a recent torch: its check passes, and fails once it is broken."""

import shutil

import pytest
from support.homes import Home

SITE_PACKAGES = "import sysconfig; print(sysconfig.get_paths()['purelib'])"
WRONG_FILTER = """
if "check_torchaudio.py" in open("/proc/self/cmdline").read():
    import torchaudio

    torchaudio.functional.lfilter = lambda signal, *coefficients: signal
"""


@pytest.fixture
def home(tmp_path):
    made = Home(tmp_path)
    yield made
    shutil.rmtree(made.path, ignore_errors=True)


@pytest.mark.parametrize(
    ("arguments", "version", "compiled"),
    [
        ("torch==1.7.1 --with torchaudio --gpu T4", "0.7.2", "passed"),
        ("torchaudio==2.10.0 --source conda-forge --gpu none", "2.10.0", "skipped"),
        ("torch==2.16.0 torchaudio --gpu T4", "2.11.1", "passed"),
    ],
    ids=["old", "conda-forge", "newest"],
)
def test_it_computes_and_a_wrong_answer_fails(home, arguments, version, compiled):
    ran = home("run", *arguments.split(), "--name", "small", "--json")
    assert ran.host["stacks"][0]["versions"]["torchaudio"] == version
    assert (ran.statuses("cpu")["torchaudio-compiled"], ran.statuses("cpu")["torchaudio"]) == (compiled, "passed")
    assert ran.statuses("gpu")["torchaudio"] == "skipped"

    # A file that is added passes the check of the installed files, so only the computing can notice this.
    with open(f"{home.python(SITE_PACKAGES)}/sitecustomize.py", "w") as hook:
        hook.write(WRONG_FILTER)
    statuses = home("verify", "--json", expect=1).statuses("cpu")
    assert [name for name, status in statuses.items() if status == "failed"] == ["torchaudio"]
