"""What is read from a package's source without running it."""

import pytest
from support.sources import make_sdist

from ansible_collections.dlstack.gpu.plugins.module_utils.common.commands import StepFailed
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.source_needs import SourceTree
from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.source_trees import Source, read_tree


def tree(files, suffixes=()):
    return SourceTree(files, frozenset(suffixes), None)


@pytest.mark.parametrize(
    "files",
    [
        {"PKG-INFO": "Name: a\nRequires-Dist: six>=1\n", "setup.py": "setup(install_requires=['other'])"},
        {"a.egg-info/requires.txt": "six>=1\n"},
        {"pyproject.toml": '[project]\ndependencies = ["six>=1"]'},
        {"setup.cfg": "[options]\ninstall_requires =\n    six>=1\n"},
        {"setup.py": "import setuptools\nsetuptools.setup(install_requires=['six>=1'])"},
        {"setup.py": "needs = ['six>=1']\nif __name__ == '__main__':\n    setup(install_requires=needs + more())"},
        {
            "setup.py": "setup(install_requires=read('requirements.txt'))",
            "requirements.txt": "# why\nsix>=1  # so\n-e .\n",
        },
    ],
)
def test_requirements_are_found_wherever_they_are_written(files):
    assert tree(files).requires == ["six>=1"]


def test_the_sections_of_an_egg_become_markers():
    found = tree({"src/a.egg-info/requires.txt": '[:sys_platform == "win32"]\nregex\n[test]\npytest\n'}).requires
    assert found == ['regex; sys_platform == "win32"', 'pytest; extra == "test"']


@pytest.mark.parametrize(
    "files",
    [
        {"setup.py": "print 'Python 2'"},
        {"setup.py": "a = a\nsetup(install_requires=a)"},
        {"pyproject.toml": "["},
        {"setup.cfg": "="},
    ],
)
def test_what_cannot_be_read_says_nothing(files):
    assert (tree(files).requires, tree(files).name, tree(files).use_of("torch")) == ([], None, None)


@pytest.mark.parametrize(
    ("files", "use"),
    [
        ({"setup.py": "from torch.utils.cpp_extension import CUDAExtension"}, "needed"),
        ({"pyproject.toml": '[build-system]\nrequires = ["Torch>=2"]'}, "needed"),
        ({"setup.py": "try:\n    import torch\nexcept ImportError:\n    pass"}, "optional"),
        ({"setup.py": "if os.getenv('WITH_CUDA'):\n    import torch"}, None),
        ({"setup.py": "import torchgen\nsetup(install_requires=['torch'])"}, None),
    ],
)
def test_how_a_build_uses_the_framework(files, use):
    assert tree(files).use_of("torch") == use


@pytest.mark.parametrize(
    ("script", "suffixes", "compiler"),
    [
        ("ext_modules=[CUDAExtension()]", [".cu", ".cpp"], "nvcc"),
        ("ext_modules=[CppExtension()]", [".cu", ".cpp"], "gcc"),
        ("setup()", [".cu", ".cpp"], None),
    ],
)
def test_which_compiler_it_calls(script, suffixes, compiler):
    assert tree({"setup.py": script}, suffixes).compiler == compiler


def test_an_archive_is_read_and_dated_and_a_damaged_one_is_named(tmp_path):
    archive = make_sdist(tmp_path, "Some_Op", {"setup.py": "\ufeffimport torch\r\n", "a/b.cu": ""}, date="2021-03-04")
    found = read_tree(Source(archive))
    assert (found.name, found.version, found.use_of("torch"), found.date) == ("some-op", "1.0", "needed", "2021-03-04")
    archive.write_bytes(archive.read_bytes()[:60])
    with pytest.raises(StepFailed, match="Some_Op"):
        read_tree(Source(archive))


@pytest.mark.parametrize(
    ("condition", "compiler"),
    [
        ("os.getenv('WITH_OPS') == 'True'", None),
        ("os.environ.get('WITH_OPS', '0') == '1'", None),
        ("asked", None),
        ("'--cuda_ext' in sys.argv", None),
        ("os.environ.get('WITH_OPS', '1') == '1'", "nvcc"),
        ("not os.getenv('SKIP_OPS')", "nvcc"),
        ("torch.cuda.is_available() or os.getenv('FORCE_CUDA')", "nvcc"),
    ],
)
def test_kernels_that_are_built_only_on_request_need_no_nvcc(condition, compiler):
    script = (
        f"asked = os.getenv('A')\nmods = []\nif {condition}:\n    mods.append(CUDAExtension())\nsetup(ext_modules=mods)"
    )
    assert SourceTree({"setup.py": script}, frozenset({".cu"}), None).compiler == compiler
