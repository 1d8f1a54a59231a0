"""A project gets the releases of its time, and a way forward where those do not fit."""

import pytest
from support.projects import commit, moves, planned, write
from support.solving import facts, plan, versions

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.dates import releases_of
from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.request import parse_request
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.stored_command import variables_of
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import Refusal
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.versions import series
from ansible_collections.dlstack.gpu.plugins.plugin_utils.planning.plan import make_plan

OLD = "torch==1.1.0\ntorchvision==0.3.0\nnumpy==1.17.1\nscipy==1.3.0\ntqdm==4.45.0"
OLD_ENVIRONMENT = "dependencies: [python=3.6, pytorch=1.4.0, torchvision=0.5.0, cudatoolkit=10.1, numpy=1.18.1]"


@pytest.mark.parametrize(
    ("spec", "date", "wanted"),
    [
        ("torch", "2020-11-15", {"torch": "1.7.0", "python": "3.7", "numpy": "1.19"}),
        ("torch", "2020-12-10", {"torch": "1.7.1"}),
        ("torch xformers", "2023-12-20", {"torch": "2.1.2", "xformers": "0.0.23.post1", "python": "3.10"}),
        ("tensorflow", "2019-05-31", {"tensorflow": "1.13.1", "python": "3.6"}),
        ("torch>=2", "2020-01-01", {"torch": "2.0.0", "python": "3.8"}),
    ],
)
def test_a_date_takes_the_newest_of_then_or_else_the_oldest_after(spec, date, wanted):
    assert versions(spec, gpu="V100", as_of=date).items() >= wanted.items()


def test_a_host_with_no_driver_gets_a_release_that_it_can_import():
    assert versions("tensorflow", facts(), gpu="V100", as_of="2019-05-31")["tensorflow"] == "1.14.0"


@pytest.mark.parametrize(
    ("code", "python"), [("a = 1", "3.8"), ("def f(a: list[int]): ...", "3.9"), ("def f() -> int | None: ...", "3.10")]
)
def test_python_is_new_enough_for_the_syntax(tmp_path, code, python):
    write(tmp_path, {"main.py": f"import torch\n{code}"})
    assert planned(tmp_path, as_of="2022-03-20")["versions"]["python"] == python


def test_each_series_of_a_framework_has_its_own_date():
    catalog = load_catalog()
    for name in catalog.frameworks:
        undated = {series(build.version) for build in catalog.builds[name]} - set(map(series, releases_of(name)))
        assert not undated, f"Add {name} {undated} to catalog/projects/dates.yml."


def test_python_is_one_that_the_pins_have_wheels_for(tmp_path):
    write(tmp_path, {"r.txt": "torch==1.7.1\nnumpy==1.17.1"})
    assert planned(tmp_path / "r.txt")["versions"]["python"] == "3.7"


@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize(("name", "text"), [("requirements.txt", OLD), ("environment.yml", OLD_ENVIRONMENT)])
@pytest.mark.parametrize("gpu", ["RTX 4090", "H100", "RTX 5090"])
def test_port_is_offered_first_and_every_suggestion_plans(tmp_path, gpu, name, text, whole_folder):
    write(tmp_path, {name: text})
    with pytest.raises(Refusal) as raised:
        planned(tmp_path if whole_folder else tmp_path / name, gpu=gpu)
    suggestions = raised.value.suggestions
    assert suggestions[0]["arguments"][-1] == "--port"
    for suggestion in suggestions:
        assert make_plan(parse_request(variables_of(suggestion["command"])), None)["stacks"]


def test_port_takes_the_oldest_that_fits_and_moves_only_what_must_follow(tmp_path):
    write(tmp_path, {"requirements.txt": OLD})
    oldest = min((own for own in ("1.7.0", "1.7.1", "1.8.0", "1.8.1") if fits(own)), default=None)
    assert moves(planned(tmp_path, gpu="RTX 4090", port=True)).keys() == {"torch", "torchvision"}
    assert planned(tmp_path, gpu="RTX 4090", port=True)["versions"]["torch"] == oldest
    newer = planned(tmp_path, gpu="RTX 5090", port=True)
    assert moves(newer).items() >= {"torch": ("1.1.0", "2.7.0"), "scipy": ("1.3.0", "1.5.4")}.items()
    assert {"scipy==1.5.4", "numpy==1.19.*", "tqdm==4.45.0"} <= set(newer["recipe"]["extras"])
    assert moves(planned(tmp_path, gpu="V100", port=True)) == {}


def fits(version):
    try:
        return bool(plan(f"torch=={version}", gpu="RTX 4090"))
    except Refusal:
        return False


def test_port_leaves_the_users_own_specs(tmp_path):
    with pytest.raises(Refusal):
        planned(write(tmp_path, {"requirements.txt": OLD}), "torch==1.1.0", gpu="RTX 4090", port=True)


def test_a_release_that_is_gone_gives_way_to_the_next_but_not_to_a_new_major(tmp_path):
    write(tmp_path, {"requirements.txt": "tensorflow-gpu==1.10.0"})
    assert moves(planned(tmp_path, gpu="V100")) == {"tensorflow": ("1.10.0", "1.13.1")}
    with pytest.raises(Refusal, match="too new"):
        planned(tmp_path, gpu="RTX 4090")


def installed(stack, **changes):
    kept = ("choice", "versions", "recipe", "target", "command", "project", "origin")
    record = {key: stack[key] for key in kept} | {"format": 1, "proven": True, "lock": {"wheels": [], "conda": []}}
    return facts(stacks={stack["name"]: record | changes})


def test_two_projects_of_one_name_never_take_each_others_stack(tmp_path):
    first, second = (write(tmp_path / owner / "paper", {"requirements.txt": "torch"}) for owner in "ab")
    host = installed(planned(first))
    assert planned(first, facts=host)["name"] == "paper"
    other = planned(second, facts=host)
    assert other["name"].startswith("paper-")
    assert planned(second, facts=installed(other))["name"] == other["name"]
    assert planned(second, facts=host, name="paper")["name"] == "paper"


def test_two_plain_lists_of_the_same_specs_do_not_either(tmp_path):
    first, second = (write(tmp_path / owner, {"r.txt": "torch\ntorchvision"}) / "r.txt" for owner in "ab")
    host = installed(planned(first))
    del host["stacks"]["torch-torchvision"]["origin"]  # as 0.1.0 recorded it
    assert planned(first, facts=host)["name"] == "torch-torchvision" != planned(second, facts=host)["name"]


def test_a_later_commit_keeps_the_installed_date(tmp_path):
    stack = planned(commit(tmp_path, "2021-01-01", {"main.py": "import torch"}))
    commit(tmp_path, "2024-01-01", {"main.py": "import torch  # mine"})
    assert planned(tmp_path, facts=installed(stack))["recipe"] == stack["recipe"]
    assert planned(tmp_path, facts=installed(stack), upgrade=True)["versions"]["torch"] == "2.1.2"
    assert planned(tmp_path, facts=installed(stack), as_of="2024-01-01")["versions"]["torch"] == "2.1.2"


def test_a_stack_that_0_1_0_built_without_native_packages_is_not_rebuilt(tmp_path):
    stack = planned(write(tmp_path, {"e.yml": "dependencies: [pytorch=1.7.1, ffmpeg]"}) / "e.yml")
    recipe = {key: value for key, value in stack["recipe"].items() if key != "native"}
    host = installed(stack, recipe=recipe)
    del host["stacks"][stack["name"]]["proven"]
    assert planned(tmp_path / "e.yml", facts=host)["recipe"] == recipe != stack["recipe"]


def test_the_stored_command_asks_for_the_same(tmp_path):
    flags = {"as_of": "2020-06", "port": True, "conda": ["ffmpeg<5"], "import_": ["a.b"], "smoke": "echo 'a b' $HOME"}
    stack = planned(write(tmp_path, {"requirements.txt": OLD}), gpu="A100", **flags)
    (again,) = make_plan(parse_request(variables_of(stack["command"])), None)["stacks"]
    assert (again["recipe"], again["proof"]) == (stack["recipe"], stack["proof"])


def test_a_new_gpu_does_not_take_code_for_tensorflow_1_to_2_unasked(tmp_path):
    code = "import tensorflow as tf\ndef f():\n    tf.Session(), tf.placeholder(1), tf.contrib.layers"
    commit(tmp_path, "2019-05-01", {"main.py": code, "requirements.txt": "tensorflow>=1.11"})
    with pytest.raises(Refusal) as raised:
        planned(tmp_path, gpu="RTX 4090")
    assert raised.value.suggestions[0]["arguments"][-1] == "--port"
    ported = planned(tmp_path, gpu="RTX 4090", port=True)
    assert moves(ported)["tensorflow"][1] == ported["versions"]["tensorflow"] == "2.4.0"
