"""The manual's links lead somewhere, its generated pages are current, and its commands do what it says."""

import re
import runpy
import shlex
import shutil

import click
import pytest
from click.testing import CliRunner
from contract import STORED
from support import ROOT
from support.cli import dlstack
from support.manual import blocks

from dlstack.cli import main

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")), *sorted(ROOT.glob("roles/*/README.md"))]
# Its fixes have blanks to fill in; the doctor's tests run them.
WRITTEN = [page for page in PAGES if page.name != "troubleshooting.md"]
REFUSED = {"plan --os ubuntu24.04 --gpu L4 torch==0.4.1"}
PROJECT_FILES = {
    "requirements.txt": "torch==1.10.0+cu113\n",
    "environment.yml": "dependencies: [pytorch=1.7.1, cudatoolkit=10.2]\n",
}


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
            asked |= {"os": "debian12", "gpu": asked["gpu"] or ("V100",) * (not asked["locked"])}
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
