"""The manual's links lead somewhere, its generated pages and lists are current, and its examples work."""

import re
import runpy
import shlex
import shutil
import subprocess

import click
import pytest
import yaml
from click.testing import CliRunner
from contract import STORED
from support import ROOT, environment
from support.cli import dlstack
from support.manual import blocks, code_in, shell_lines, table_rows

from ansible_collections.dlstack.gpu.plugins.plugin_utils.catalog.load import load_catalog
from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.variables import NAMES
from ansible_collections.dlstack.gpu.plugins.plugin_utils.results.public import HOST
from dlstack.cli import main

MANUAL = sorted(ROOT.glob("docs/*/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL, *sorted(ROOT.glob("roles/*/README.md"))]
# Its fixes have blanks to fill in; the doctor's tests run them.
WRITTEN = [page for page in PAGES if page.name != "troubleshooting.md"]
REFUSED = {"plan --os ubuntu24.04 --gpu L4 torch==0.4.1", "plan --os debian12 --gpu V100 flash-attn"}
PROJECT_FILES = {
    "requirements.txt": "torch==1.10.0+cu113\n",
    "train.py": "import torch\n",
    "environment.yml": "dependencies: [pytorch=1.7.1, cudatoolkit=10.2]\n",
}
VARIABLES = "docs/reference/variables.md"
ANSIBLE = "docs/guides/ansible.md"


def commands():
    found = (block for page in WRITTEN for block in blocks(page, "sh|python"))
    lines = (re.findall(r"^%?dlstack (.*)", block.replace("\\\n", ""), re.MULTILINE) for block in found)
    return sorted({shlex.join(shlex.split(line.split(" | ")[0], comments=True)) for some in lines for line in some})


@pytest.mark.parametrize("line", commands())
def test_a_command_parses_and_its_request_solves(line, tmp_path, monkeypatch):
    """tests/slow/test_manual.py runs them in full. Here `plan` stands for those that would install."""
    monkeypatch.chdir(tmp_path)
    for name, content in PROJECT_FILES.items():
        (tmp_path / name).write_text(content)
    shutil.copy(STORED / "format-1.lock", "dlstack.lock")
    context, words = click.Context(main), shlex.split(line)
    command = main
    while isinstance(command, click.Group):
        command = command.get_command(context, words.pop(0))
    given = command.make_context("dlstack", words, context).params
    needs_more = given.get("bundle") or given.get("files")
    if command.name in ("plan", "run", "lock", "diff") and not needs_more:
        planner = main.get_command(context, "plan")
        asked = {param.name: given.get(param.name) for param in planner.params if param.expose_value}
        asked |= {"hosts": (), "inventories": (), "as_json": False}
        if not asked["os"] and asked["profile"] not in ("gce-debian9", "ubuntu1604"):
            asked |= {"os": "debian12", "gpu": asked["gpu"] or (() if asked["locked"] else ("V100",))}
        result = CliRunner().invoke(click.command()(lambda: planner.callback(**asked)))
        assert result.exit_code == (3 if line in REFUSED else 0), result.output


def test_the_example_request_file_and_catalog(tmp_path):
    (tmp_path / "requirements.txt").write_text("six")
    (tmp_path / "dlstack.yml").write_text(blocks("docs/guides/stacks.md", "yaml")[0])
    (tmp_path / "mine.yml").write_text(blocks("docs/development/catalog.md", "yaml")[0])
    plan = ("plan", "--os", "debian12", "--json")
    stacks = dlstack(*plan, "-f", "dlstack.yml", cwd=tmp_path).host["stacks"]
    assert [stack["name"] for stack in stacks] == ["paper", "demo"]
    (stack,) = dlstack(*plan, "--catalog", "mine.yml", "--gpu", "Lab Card", cwd=tmp_path).host["stacks"]
    assert stack["versions"]["torch"] == "3.0.0"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!\w+://)([^)#\s]*)(?:#([^)]*))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_references_are_current():
    pages = runpy.run_path(str(ROOT / "docs/reference.py"))["pages"]()
    assert {path: path.read_text(encoding="utf-8") for path in pages} == pages, "Run `make docs`."


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page for page in MANUAL if f"]({page.relative_to(ROOT)})" not in readme] == []


def product_text():
    folders = ("plugins", "wrapper", "roles", "playbooks")
    files = (file for folder in folders for kind in ("py", "yml") for file in (ROOT / folder).rglob(f"*.{kind}"))
    return "\n".join(file.read_text() for file in files)


def test_the_pages_that_the_code_names_exist():
    named = set(re.findall(r"\bdocs/[\w/-]+\.md", product_text()))
    assert named and [page for page in named if not (ROOT / page).exists()] == []


def test_the_tests_that_the_evidence_names_exist():
    named = code_in((ROOT / "docs/reference/evidence.md").read_text())
    paths = [ROOT / "tests" / name for name in named if re.match(r"(unit|commands|contract|hosts|slow)/", name)]
    paths += [ROOT / "molecule" / name.split()[-1] for name in named if name.startswith("molecule test")]
    assert paths and [path for path in paths if not path.exists()] == []


def listed_flags():
    """Return the flag that the page gives each variable, by the variable's name without its prefix."""
    rows = [row for row in table_rows(VARIABLES) if row[0].startswith("`dlstack_")]
    return {row[0].strip("`").removeprefix("dlstack_"): row[1].strip("`") for row in rows}


def test_the_list_of_variables_is_complete():
    of_bench = {param.name for param in main.get_command(None, "bench").params if param.name.startswith("bench_")}
    assert listed_flags().keys() == {*NAMES, *of_bench}


def test_each_variable_is_listed_with_its_flag():
    """An option has its variable's name. Arguments are in capitals on the page, and --no-verify sets `verify`."""
    params = [param for name in main.list_commands(None) for param in main.get_command(None, name).params]
    options = {param.name: max(param.opts, key=len) for param in params if isinstance(param, click.Option)}
    options["verify"] = options.pop("no_verify")
    del options["hosts"]  # --host makes an inventory, and dlstack_hosts is a pattern.
    listed = listed_flags()
    expected = {name: flag for name, flag in options.items() if name in listed}
    assert {name: flag for name, flag in listed.items() if flag.startswith("--")} == expected


def test_the_list_of_environment_variables_is_complete():
    internal = {"DLSTACK_COMMAND_ID", "DLSTACK_GPU_TURN", "DLSTACK_WRAPPED", "DLSTACK_ENTERED", "DLSTACK_ZDOTDIR"}
    listed = {name for row in table_rows(VARIABLES) for name in code_in(row[0]) if name.startswith("DLSTACK_")}
    assert listed == set(re.findall(r"\bDLSTACK_[A-Z_]+", product_text())) - internal


def test_the_table_of_profiles_is_the_catalogs():
    listed = {row[0].strip("`"): row[1].strip("`") for row in table_rows("docs/reference/profiles.md")}
    assert listed == {name: f"{profile.playbook}.yml" for name, profile in load_catalog().profiles.items()}


def keys_of(shape):
    return {key for name, inner in shape.items() for key in (name, *keys_of(inner or {}))}


def test_every_public_json_key_is_described():
    rows = table_rows("docs/reference/output.md")
    assert keys_of(HOST) - {word for row in rows for word in code_in(" ".join(row))} == set()
    key_columns = (row[0] for row in rows if not row[0].startswith(("`jupyter`", "`gce ")))
    assert {key for column in key_columns for key in code_in(column)} <= keys_of(HOST)


def test_the_table_of_roles_has_the_playbooks_order_and_tags():
    entries = yaml.safe_load((ROOT / "playbooks/gce.yml").read_text())[-1]["roles"]
    in_playbook = [(entry["role"].removeprefix("dlstack.gpu."), set(entry["tags"])) for entry in entries]
    rows = [row for row in table_rows(ANSIBLE) if len(row) == 3]
    listed = [(role, {role, role.replace("_", "-"), *code_in(row[2])}) for row in rows for role in code_in(row[0])]
    assert listed == in_playbook


def test_the_example_of_slices_plans_both_its_roles(tmp_path):
    """The tag `plan` only solves, so this machine can stand for the host."""
    (tmp_path / "own.yml").write_text(blocks(ANSIBLE, "yaml")[1])
    command = ["ansible-playbook", "-i", "localhost,", "-c", "local", tmp_path / "own.yml", "--tags", "plan"]
    command += ["-e", "dlstack_gpu=T4 dlstack_os=debian12"]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True, input="")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Driver: install" in done.stdout and "torch 1.7.1" in done.stdout


def test_the_playbooks_in_the_examples_exist():
    lines = [line for page in WRITTEN for line in shell_lines(page)]
    named = {path for line in lines for path in re.findall(r"playbooks/\w+\.yml", line)}
    assert named and [path for path in named if not (ROOT / path).exists()] == []
