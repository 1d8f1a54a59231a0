"""A framework or a companion is added by a catalog file and a check program, and the code names none."""

import ast
import re

import pytest
from support import ROOT
from support.made_up import CATALOG, write_catalog
from support.manual import blocks
from support.solving import plan, refusal, versions

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.checks import check_files

SHIPPED = load_catalog()
UTILS = ROOT / "plugins/plugin_utils"
# PyTorch's index is a source of packages, and no framework.
THE_INDEX = re.compile(r"^pytorch$|PyTorch's index|download\.pytorch\.org|DLSTACK_TORCH_INDEX|torch_stable\.html")


def literals(path):
    tree = ast.parse(path.read_text())
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


@pytest.mark.parametrize("package", ["catalog", "solver", "resolver", "planning"])
def test_the_code_names_no_framework(package):
    names = re.compile("|".join(SHIPPED.software), re.IGNORECASE)
    texts = [(path.name, text) for path in (UTILS / package).rglob("*.py") for text in literals(path)]
    assert texts
    assert [(name, text) for name, text in texts if names.search(THE_INDEX.sub("", text))] == []


def test_each_shipped_framework_has_its_role_and_a_file_of_its_name():
    assert [(known.name, known.role) for known in SHIPPED.frameworks.values()] == [
        ("torch", "pytorch"),
        ("mxnet", "mxnet"),
        ("chainer", "chainer"),
        ("tensorflow", "tensorflow"),
        ("jax", "jax"),
        ("cupy", None),
    ]
    for folder in ("frameworks", "companions"):
        assert {path.stem for path in (ROOT / "catalog" / folder).iterdir()} == set(getattr(SHIPPED, folder))


@pytest.mark.parametrize(
    ("package", "name"),
    [
        ("mxnet-cu100mkl", "mxnet"),
        ("cupy-cuda11x", "cupy"),
        ("tensorrt-cu12-libs", "tensorrt"),
        ("torch-cubic-spline-grids", "torch-cubic-spline-grids"),
    ],
)
def test_a_package_belongs_to_its_family(package, name):
    assert SHIPPED.family_of(package) == name


@pytest.fixture
def catalog(tmp_path):
    return write_catalog(tmp_path)


def test_a_new_framework_is_planned_with_its_check(catalog):
    (stack,) = plan("pymadeupnet", catalog=catalog)["stacks"]
    assert (stack["name"], stack["role"], stack["versions"]["madeupnet"]) == ("madeupnet", "stack", "2.0")
    assert "check_madeupnet.py" in [path.name for path in check_files(stack)]


def test_its_gpu_build_keeps_its_extras_and_gets_no_second_cuda(catalog):
    (stack,) = plan("madeupnet", catalog=catalog, gpu="T4")["stacks"]
    pin = {"version": "1.0", "from": "pypi", "variant": "cu124", "extras": ["cuda12"]}
    assert (stack["recipe"]["pins"], stack["recipe"]["conda"]) == ({"madeupnet": pin}, ["python 3.12.*"])


def test_one_that_brings_no_cuda_gets_it_from_conda_forge(tmp_path):
    catalog = write_catalog(tmp_path, CATALOG.replace(", brings_cuda: true", ""))
    assert "cuda-libraries" in plan("madeupnet", catalog=catalog, gpu="T4")["stacks"][0]["recipe"]["conda"]


def test_the_rules_and_the_advice_hold_for_it(catalog):
    assert refusal("madeupnet", catalog=catalog, gpu="H100").rules == ["gpu-code"]
    assert "madeupnet==1.0" in refusal("madeupnet==2.0", catalog=catalog, gpu="T4").suggestions[0]["arguments"]
    assert refusal("madeupnet", catalog=catalog, with_=["madeupnet<2"]).rules == ["framework-stays"]


def test_it_shares_a_stack_with_a_framework_that_has_a_role(catalog):
    (stack,) = plan("madeupnet torch", catalog=catalog)["stacks"]
    assert stack["role"] == "pytorch"
    assert {"check_madeupnet.py", "check_torch.py"} <= {path.name for path in check_files(stack)}


def test_it_is_no_spec_without_its_file():
    with pytest.raises(BadInput, match="not a SPEC here"):
        plan("madeupnet")


BEADS = """
companions:
  beads: {framework: madeupnet, optional: true, checks: [check_madeupnet.py]}
beads:
  "0.1": {beside: madeupnet==1.0, builds: [{}, {cuda: "12.4", archs: ["8.0"]}]}
"""


def test_a_new_companion_picks_its_framework_and_may_need_a_newer_gpu(tmp_path):
    catalog = write_catalog(tmp_path, CATALOG + BEADS)
    assert versions("beads", catalog=catalog).items() >= {"madeupnet": "1.0", "beads": "0.1"}.items()
    assert "beads" not in versions("madeupnet", catalog=catalog)
    assert "beads 0.1 (CUDA 12.4 build) has no code for the T4" in str(refusal("beads", catalog=catalog, gpu="T4"))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (", checks: [check_madeupnet.py], brings", ", brings", "frameworks.madeupnet needs a check program"),
        ("[check_madeupnet.py], brings", "[check_absent.py], brings", "check_absent.py, which is not a file"),
        ("[check_madeupnet.py], brings", "[madeupnet.yml], brings", "needs a check program"),
        ("[check_madeupnet.py], brings", "[check_madeupnet.py, harness.py], brings", "harness.py has the name of"),
        ("title: MadeUpNet", "role: madeupnet", "no such role"),
        ("title: MadeUpNet", "role: swap", "no such role"),
        ("[pymadeupnet]", "[pytorch]", "'pytorch' cannot name a framework"),
        ("[pymadeupnet]", "[cuda]", "'cuda' cannot name a framework"),
        ("[pymadeupnet]", "[Py MadeUpNet]", "cannot be 'Py MadeUpNet'"),
        ("\nmadeupnet:", "\nmadupnet:", "unknown key 'madupnet'. Did you mean madeupnet"),
        ("framework: madeupnet", "framework: slate", "companions.beads.framework must be"),
        ("optional: true, checks: [check_madeupnet.py]", "optional: true", "companions.beads needs a check program"),
        ("beside: madeupnet==1.0, ", "", "beads.0.1 needs beside"),
        ("builds: [{from: pypi}]", "builds: [{from: url}]", "needs package"),
    ],
)
def test_an_entry_that_could_not_work_does_not_load(tmp_path, old, new, complaint):
    assert old in CATALOG + BEADS
    (tmp_path / "harness.py").touch()
    with pytest.raises(BadInput, match=re.escape(complaint)):
        load_catalog([write_catalog(tmp_path, (CATALOG + BEADS).replace(old, new))])


def test_a_file_in_the_released_format_still_adds_a_release(tmp_path):
    release = '{companions: {torchvision: "0.40.0", torchtext: "0.30.0"}, builds: [{from: pytorch}]}'
    (tmp_path / "own.yml").write_text(f'torch: {{"3.0.0": {release}}}')
    (stack,) = plan("torch", catalog=str(tmp_path / "own.yml"))["stacks"]
    pins = {name: pin["version"] for name, pin in stack["recipe"]["pins"].items()}
    assert pins == {"torch": "3.0.0", "torchvision": "0.40.0", "torchtext": "0.30.0"}
    assert stack["check_plan"]["unknown"] == []


def test_the_manuals_framework_and_companion_load(tmp_path):
    _, framework, companion = blocks("docs/development/catalog.md", "yaml")
    (tmp_path / "check_madeupaudio.py").touch()
    found = versions("madeupaudio", catalog=write_catalog(tmp_path, framework + companion), gpu="T4")
    assert (found["madeupnet"], found["madeupaudio"], found["cuda"]) == ("1.0", "0.1", "12.4")
