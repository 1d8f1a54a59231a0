"""The loader that takes a function of module_utils to a host."""

import shlex
import subprocess
import sys
import types
from pathlib import Path

import pytest

from ansible_collections.dlstack.gpu.plugins.module_utils.facts.doctor import collect
from ansible_collections.dlstack.gpu.plugins.module_utils.facts.probe import probe
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.host.questions import python_questions
from ansible_collections.dlstack.gpu.plugins.plugin_utils.hosts import scripts

# Linux's MAX_ARG_STRLEN.
LONGEST_ARGUMENT = 128 * 1024


def run(program):
    """With the bare interpreter, which sees no installed package."""
    command = [Path(sys.base_prefix, "bin/python3"), "-I", "-S", "-B", "-c", program]
    return subprocess.run(command, capture_output=True, text=True, cwd="/")


@pytest.fixture
def program_of(tmp_path, monkeypatch):
    """Packs `main` of one.main, from made-up modules."""
    monkeypatch.setattr(scripts, "_MODULE_UTILS", tmp_path)

    def pack(files, *arguments):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(source, encoding="utf-8")
        function = types.SimpleNamespace(__module__="a.module_utils.one.main", __name__="main")
        return scripts.program(function, *arguments)

    return pack


@pytest.mark.parametrize(
    "imports",
    [
        "from .near import VALUE",
        "from .near import VALUE as VALUE  # why",
        "from . import empty, near; VALUE = near.VALUE",
        "from . import (\n    empty,\n    near,\n)\nVALUE = near.VALUE",
        "from ..two.far import VALUE",
        "from ..two import far as other; VALUE = other.VALUE",
    ],
)
def test_every_form_of_relative_import_is_followed(program_of, imports):
    files = {
        "one/main.py": f"{imports}\ndef main(): return VALUE",
        "one/near.py": "from ..two.far import VALUE",
        "one/empty.py": "",
        "two/far.py": "VALUE = 'é'",
    }
    assert scripts.answer(run(program_of(files)).stdout)["value"] == "é"


def test_a_module_that_a_function_imports_is_run_only_then(program_of):
    files = {
        "one/main.py": "def main(wanted):\n    if wanted:\n        from .late import VALUE\n        return VALUE",
        "one/late.py": "from . import main\nprint('was run')\nVALUE = 1",
    }
    assert "was run" not in run(program_of(files, False)).stdout
    assert scripts.answer(run(program_of(files, True)).stdout)["value"] == 1


def test_arguments_stay_data(program_of):
    arguments = ['it\'s {here} "$(x)" \\ \n ü', {"a": [1, None]}]
    answer = scripts.answer(run(program_of({"one/main.py": "def main(*given): return given"}, *arguments)).stdout)
    assert (answer["value"], answer["version"]) == (arguments, list(sys.version_info[:2]))


def test_an_answer_is_found_among_other_output_and_half_of_one_is_none(program_of):
    printed = run(program_of({"one/main.py": "def main(): print('no line break', end='')"})).stdout
    assert scripts.answer(f"Welcome!{printed}Bye".replace("\n", "\r\n"))["value"] is None
    assert scripts.answer(printed[:-5]) is None


def test_a_failure_gives_no_answer_and_names_its_module(program_of):
    done = run(program_of({"one/main.py": "def main(): raise OSError('no')"}))
    assert (done.returncode, scripts.answer(done.stdout)) == (1, None)
    assert "one.main" in done.stderr


def test_the_probe_answers_as_it_does_in_place(tmp_path):
    assert scripts.answer(run(scripts.program(probe, str(tmp_path), "/", True)).stdout)["value"] == probe(
        str(tmp_path), "/", True
    )


def test_the_probe_takes_along_and_loads_only_what_it_uses(tmp_path):
    assert not {"facts.apt", "facts.driver", "facts.network", "facts.openpgp"} & set(scripts.sources_for("facts.probe"))
    loaded = run(scripts.program(probe, str(tmp_path)) + "; print(*sys.modules)").stdout.splitlines()[-1].split()
    readers = {name.rpartition(".")[2] for name in loaded if ".facts." in name}
    assert readers == {
        "probe",
        "files",
        "commands",
        "gpus",
        "gpu_access",
        "nvidia_smi",
        "operating_system",
        "places",
        "stacks",
    }
    assert not {"hashlib", "ssl", "typing"} & set(loaded)


def test_the_largest_program_fits_one_argument_through_sudo_and_ssh():
    program = scripts.program(collect, python_questions(sys.executable, load_catalog()))
    assert len(shlex.quote(shlex.quote(shlex.quote(program)))) < LONGEST_ARGUMENT / 2
    assert scripts.answer(run(program).stdout)["value"]["python"]["prefix"] == sys.prefix


def test_a_program_is_one_line_for_the_sake_of_tcsh(tmp_path):
    assert not {"\n", "!"} & set(scripts.program(probe, str(tmp_path)))
