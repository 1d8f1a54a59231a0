import pytest
from support.projects import write
from support.solving import facts, plan, request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.overlay import parse_overlay
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request_file import read_request_file
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.stored_command import variables_of
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.installed import installed_plan, require_own_stack
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.overlay import companion_limits, stack_beneath

HOME, SHARED = "/home/user/stacks", "/opt/dlstack"
HOST = facts(stacks=dict.fromkeys(["own", "both"]))


def overlay_on(stack):
    return {"stack": stack, "home": SHARED, "packages": {}, "needs_rebuild": None, "command": ""}


OTHERS = {
    "shared": dict.fromkeys(["both", "torch", "jax"]),
    "overlays": {"torch": overlay_on("torch"), "mine": overlay_on("jax"), "lost": overlay_on("gone")},
    "lost_kernels": [],
}


def test_a_shared_stack_lies_in_opt_and_its_command_says_so(tmp_path):
    write(tmp_path, {"dlstack.yml": "shared: true\nstacks: {torch: {specs: [torch]}}"})
    shared = read_request_file(tmp_path / "dlstack.yml")["dlstack_shared"]
    (stack,) = plan("torch", shared=shared)["stacks"]
    assert stack["path"] == "/opt/dlstack/stacks/torch/current"
    assert variables_of(stack["command"])["dlstack_shared"]
    assert stack["recipe"] == plan("torch")["stacks"][0]["recipe"]


def test_a_shared_project_runs_from_a_copy(tmp_path):
    project = write(tmp_path / "paper", {"requirements.txt": "six", "train.py": "import six"})
    (stack,) = plan(from_=str(project), shared=True)["stacks"]
    assert stack["proof"]["folder"] == "/opt/dlstack/projects/paper"


def test_the_list_has_everything_and_a_name_stands_for_the_first():
    stacks = installed_plan(request(), HOST, (), OTHERS)["stacks"]
    assert [stack["path"] for stack in stacks if stack.get("hidden")] == [
        f"{SHARED}/stacks/{name}/current" for name in ("both", "torch")
    ]
    assert [stack["path"] for stack in installed_plan(request(), HOST, ["both", "torch", "jax"], OTHERS)["stacks"]] == [
        f"{HOME}/stacks/both/current",
        f"{HOME}/overlays/torch/current",
        f"{SHARED}/stacks/jax/current",
    ]


@pytest.mark.parametrize(("name", "advice"), [("jax", "dlstack overlay jax\n"), ("mine", "overlay mine --with")])
def test_whoever_would_change_what_is_not_their_stack_is_told_how(name, advice):
    require_own_stack("both", HOST, OTHERS)
    with pytest.raises(BadInput, match=advice):
        require_own_stack(name, HOST, OTHERS)


@pytest.mark.parametrize(
    ("stack", "name", "beneath"),
    [
        ("jax", None, (SHARED, "jax")),
        ("both", "new", (SHARED, "both")),
        ("own", "new", (HOME, "own")),
        ("mine", None, (SHARED, "jax")),
        ("torch", "lost", (SHARED, "torch")),
    ],
)
def test_the_stack_beneath_an_overlay(stack, name, beneath):
    assert stack_beneath(parse_overlay(stack, name, (), ()), HOST, OTHERS) == beneath


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (("both", None, (), ()), "--name"),
        (("lost", None, (), ()), "dlstack overlay STACK --name lost"),
        (("troch", None, (), ()), "Did you mean torch"),
        (("jax", "../x", (), ()), "cannot name"),
        (("jax", None, ["--pre"], ()), "not a requirement"),
        (("jax", None, (), ["six==1"]), "not a package's name"),
        (("jax", None, ["Six==1"], ["six"]), "both added and left out"),
    ],
)
def test_a_bad_request_for_an_overlay(asked, message):
    with pytest.raises(BadInput, match=message):
        stack_beneath(parse_overlay(*asked), HOST, OTHERS)


def test_a_companion_is_limited_to_the_releases_of_the_stacks_torch_unless_the_stack_has_it():
    def limits(specs):
        (stack,) = plan(specs, gpu="T4", source="pypi")["stacks"]
        return companion_limits({**stack, "lock": {"wheels": [{"name": "triton"}]}}, request().catalog)

    assert "torchaudio<=2.4.1" in limits("torch==2.4.1")
    assert not any(line.startswith(("torchaudio", "triton")) for line in limits("torch==2.4.1 torchaudio"))
    assert limits("jax") == []
