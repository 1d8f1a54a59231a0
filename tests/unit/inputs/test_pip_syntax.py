"""pip's "Requirements File Format" and "VCS Support" pages, under -r and under --from."""

import pytest
from support import solving
from support.projects import moves, planned, write

from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput

WHEEL = "wheels/x-1-py3-none-any.whl"
SETUP = "from setuptools import setup\nsetup(name='pkg', install_requires=['six'], extras_require={'fast': ['ujson']})"


@pytest.fixture(params=["requirements", "from_"])
def read(request, tmp_path):
    write(tmp_path, {WHEEL: "", "pkg/setup.py": SETUP})

    def stack(line):
        write(tmp_path, {"r.txt": line})
        return solving.request("torch", **{request.param: str(tmp_path / "r.txt")}).stacks[0]

    return stack


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("--pre", ["--pre"]),
        ("--no-index", ["--no-index"]),
        ("--no-binary six,:none:,attrs", ["--no-binary six", "--no-binary attrs"]),
        ("--only-binary=:all:", ["--only-binary :all:"]),
        ("--trusted-host a.invalid:8080", ["--trusted-host a.invalid:8080"]),
        ("--use-feature=fast-deps", []),
        ("git+git://a.invalid/b.git", ["git+https://a.invalid/b.git"]),
        ("git+git@a.invalid:me/b.git", ["git+ssh://git@a.invalid/me/b.git"]),
        ('git+https://a.invalid/b.git ; python_version>"3"', ['git+https://a.invalid/b.git ; python_version > "3"']),
        (f'{WHEEL}; sys_platform=="linux"', [f'HERE/{WHEEL} ; sys_platform == "linux"']),
        (f"{WHEEL}[a]", [f"x[a] @ HERE/{WHEEL}"]),
        (f"six==1.16.0 --hash=sha512:{'0' * 128}", [f"six==1.16.0 --hash=sha512:{'0' * 128}"]),
        ("six==1.16.0 --config-settings a=b", ["six==1.16.0", "--config-settings six:a=b"]),
        ("six==${SIX}", ["six==1.16.0"]),
        ("-i https://me:${TOKEN}@a.invalid/simple", ["--index-url https://me:${TOKEN}@a.invalid/simple"]),
        ("git+https://${TOKEN}@a.invalid/b.git", ["git+https://${TOKEN}@a.invalid/b.git"]),
    ],
)
def test_a_documented_line_is_taken_and_no_secret_with_it(read, tmp_path, monkeypatch, line, lines):
    monkeypatch.setenv("SIX", "1.16.0")
    monkeypatch.setenv("TOKEN", "hunter2")
    assert [own.replace(tmp_path.as_uri(), "HERE") for own in read(line).extras] == lines


@pytest.mark.parametrize(
    ("line", "editable", "lines"),
    [("pkg/", False, ["six"]), ("-e pkg", True, ["six"]), ("--editable=./pkg[fast]", True, ["six", "ujson"])],
)
def test_a_folder_is_built_and_what_it_requires_is_added(read, line, editable, lines):
    stack = read(line)
    assert [(own["path"], own["name"], own["editable"]) for own in stack.folders] == [("pkg", "pkg", editable)]
    assert list(stack.extras) == lines


def test_a_bare_word_is_a_package_although_a_folder_has_its_name(read):
    assert (read("pkg").extras, read("pkg").folders) == (("pkg",), ())


def test_a_file_on_the_web_is_included_with_those_beside_it(read, site):
    write(site.folder, {"lists/base.txt": "six\n-r more.txt", "lists/more.txt": "attrs"})
    assert read(f"-r {site.url}/lists/base.txt").extras == ("six", "attrs")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hg+https://a.invalid/b#egg=b", "needs hg"),
        ("six==${NOT_SET_ANYWHERE}", "line 1: The variable NOT_SET_ANYWHERE is not set"),
        ("six --install-option=--x", "pip has dropped --install-option"),
        ("--no-such-thing", "not one that pip takes"),
        ("submodules/rasterizer", "r.txt lists the folder .*, which is not there.*git submodule update --init"),
    ],
)
def test_what_cannot_be_taken_says_why(read, line, message):
    with pytest.raises(BadInput, match=message):
        read(line)


def versions_of(tmp_path, text, **more):
    return planned(write(tmp_path, {"r.txt": text, **more}) / "r.txt")["versions"]


def test_of_the_lines_for_several_pythons_those_of_one_count(tmp_path):
    lines = 'torch==1.7.1; python_version<"3.9"\ntorch==2.0.1; python_version>="3.9"\n'
    assert versions_of(tmp_path, lines).items() >= {"torch": "2.0.1", "python": "3.11"}.items()
    assert versions_of(tmp_path, f"{lines}python==3.8").items() >= {"torch": "1.7.1", "python": "3.8"}.items()


def test_a_constraint_holds_the_framework(tmp_path):
    assert versions_of(tmp_path, "-c c.txt\ntorch", **{"c.txt": "torch==1.7.1"})["torch"] == "1.7.1"


@pytest.mark.parametrize("line", ["torch==2.4.1", "torch"])
def test_an_index_of_cpu_builds_is_honoured(tmp_path, line):
    assert "cuda" not in versions_of(tmp_path, f"--index-url https://download.pytorch.org/whl/cpu\n{line}")


def test_each_pin_that_is_not_kept_is_listed(tmp_path):
    write(
        tmp_path, {"r.txt": "torch==1.7.1\ntorchvision==0.8.1\nsetuptools==59.5.0", "amd.txt": "torch==2.4.1+rocm6.1"}
    )
    assert moves(planned(tmp_path / "r.txt")) == {"torchvision": ("0.8.1", "0.8.2"), "setuptools": ("59.5.0", None)}
    assert moves(planned(tmp_path / "amd.txt")) == {"torch": ("2.4.1+rocm6.1", "2.4.1")}


def test_condas_programs_come_from_conda_forge_and_its_variables_are_named(tmp_path):
    text = "name: !!python/unicode 'a'\ndependencies: [pytorch, openjdk=8, r-base, htop, zlib]\nvariables: {SEED: 1}"
    stack = planned(write(tmp_path, {"e.yml": text}) / "e.yml")
    assert (stack["recipe"]["native"], stack["recipe"]["extras"]) == (["openjdk ==8.*", "r-base", "htop"], [])
    assert stack["project"]["left_out"] == ["zlib", "the variable SEED"]
