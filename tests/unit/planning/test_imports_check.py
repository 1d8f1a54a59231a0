"""The check `imports`, on made-up packages in a real virtual environment."""

import venv
import zipfile

import pytest
from support.web import make_wheel

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.checks import run_programs
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.software import HARNESS, IMPORTS_CHECK, ROLES

FILES = {(ROLES / name).name: (ROLES / name).read_text() for name in (*HARNESS, IMPORTS_CHECK)}
NO_DRIVER = "raise ImportError('libcuda.so.1: cannot open shared object file: No such file or directory')"


@pytest.fixture
def verdicts(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    venv.create(tmp_path / "env", symlinks=True)

    def run(packages, **context):
        for name, files in packages.items():
            with zipfile.ZipFile(make_wheel(tmp_path, name, "1.0", files)) as wheel:
                wheel.extractall(next(tmp_path.glob("env/lib/*/site-packages")))
        context = {"imports": list(packages), "no_gpu": "no NVIDIA GPU was found", "require_gpu": False, **context}
        checks, _ = run_programs([str(tmp_path / "env/bin/python")], FILES, context, tmp_path)
        assert {check["name"] for check in checks} == {"imports"}
        return [(check["status"], check["detail"]) for check in checks]

    return run


@pytest.mark.parametrize(
    ("name", "paths", "statement"),
    [
        ("lab-tools", ["lab_tools/__init__.py", "lab_tools/inner.py", "helper.py"], "import lab_tools"),
        ("pyyaml", ["yaml/__init__.py", "_yaml/__init__.py", "tests/__init__.py", "setup.py"], "import yaml"),
        ("protobuf", ["google/protobuf/__init__.py", "google/protobuf/a/b.py", "google/_upb/a.py"], None),
        ("ruamel-yaml", ["ruamel/yaml/__init__.py", "ruamel/other.py"], "import ruamel.yaml"),
        ("loose", ["loose/a.py", "loose/deep/b.py"], "import loose"),
        ("answers", ["answers.py"], "import answers"),
    ],
)
def test_what_is_imported(verdicts, name, paths, statement):
    assert verdicts({name: dict.fromkeys(paths, "")}) == [("passed", statement or "import google.protobuf")]


def test_a_package_with_no_module_is_skipped(verdicts):
    assert verdicts({"tool": {"tool.data/x.txt": ""}}) == [("skipped", "tool has no module to import")]


def test_a_failure_or_a_crash_spoils_no_other_verdict(verdicts):
    packages = {"a": "from os import gone", "b": "import os; os.abort()", "c": "input()", "d": ""}
    found = verdicts({name: {f"{name}.py": text} for name, text in packages.items()})
    assert [status for status, _ in found] == ["passed", "failed", "failed", "failed"]
    assert found[1][1].startswith("import a: ImportError: cannot import name 'gone'")


@pytest.mark.parametrize(
    ("text", "context", "status", "said"),
    [
        (NO_DRIVER, {}, "skipped", "a needs a GPU, and no NVIDIA GPU was found"),
        (NO_DRIVER, {"no_gpu": None}, "failed", "libcuda.so.1"),
        (NO_DRIVER, {"require_gpu": True}, "failed", "libcuda.so.1"),
        (NO_DRIVER.replace("libcuda.so.1", "libcudart.so.12"), {}, "failed", "libcudart"),
        ("import os; os.environ['DISPLAY']", {}, "skipped", "a needs a display, and there is none"),
        ("import sys; print('no NVIDIA driver', file=sys.stderr); import gone", {}, "failed", "gone"),
        ("DISPLAY = 1 / 0", {}, "failed", "ZeroDivisionError"),
        ("import time; time.sleep(60)", {"timeout": 1}, "failed", "--check-timeout"),
    ],
)
def test_only_the_want_of_a_gpu_or_a_display_excuses_a_failure(verdicts, text, context, status, said):
    ((found, detail),) = verdicts({"a": {"a.py": text}}, **context)
    assert found == status and said in detail
