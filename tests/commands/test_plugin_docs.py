"""ansible-doc documents every plugin, and says of its options what the code does."""

import importlib
import json
import re
import subprocess

import pytest
import yaml
from support import ROOT, environment

from ansible_collections.dlstack.gpu.plugins.module_utils.stacks.task import STACK_ARGUMENTS

PREFIX = "dlstack.gpu."
PACKAGE = "ansible_collections.dlstack.gpu.plugins"
NOT_PLUGINS = ("module_utils", "plugin_utils", "doc_fragments", "__pycache__")
# Such an option is required of the action plugin, and not of a task.
FILLED_IN = "The action plugin fills it in"
# These are Ansible's own actions with a progress report.
BORROWED = {"send": "ansible.builtin.copy", "send_archive": "ansible.builtin.unarchive"}


def names_in(folder):
    return sorted(path.stem for path in (ROOT / "plugins" / folder).glob("[!_]*.py"))


def source_of(folder, name):
    path = ROOT / "plugins" / folder / f"{name}.py"
    return path.read_text() if path.exists() else ""


# An action plugin is documented as the module of its name.
MODULES = sorted({*names_in("modules"), *names_in("action")})
OTHER_KINDS = sorted(
    path.name
    for path in (ROOT / "plugins").iterdir()
    if path.is_dir() and path.name not in (*NOT_PLUGINS, "modules", "action")
)
PLUGINS = [("module", name) for name in MODULES] + [(kind, name) for kind in OTHER_KINDS for name in names_in(kind)]


def ansible_doc(*words):
    done = subprocess.run(
        ["ansible-doc", *words], cwd=ROOT, env=environment(), capture_output=True, text=True, input=""
    )
    assert done.returncode == 0 and "WARNING]" not in done.stderr, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def pages():
    found = {}
    for kind in ("module", *OTHER_KINDS):
        names = [PREFIX + name for of_kind, name in PLUGINS if of_kind == kind]
        for name, page in json.loads(ansible_doc("--json", "--type", kind, *names)).items():
            found[kind, name.removeprefix(PREFIX)] = page
    return found


def options_of(page):
    return page["doc"].get("options") or {}


def is_filled_in(option):
    return FILLED_IN in " ".join(str(option["description"]).split())


def entries(by_name):
    """Yield the options or results of a page, with all that they contain."""
    for name, entry in by_name.items():
        yield name, entry
        yield from entries(entry.get("contains") or entry.get("suboptions") or {})


def our_tasks(value):
    """Yield the module and the options of each task of this collection, however deep it lies in plays and blocks."""
    if isinstance(value, list):
        for item in value:
            yield from our_tasks(item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key.startswith(PREFIX):
                yield key.removeprefix(PREFIX), inner or {}
            else:
                yield from our_tasks(inner)


def assert_fits(pages, module, given):
    options = options_of(pages["module", module])
    assert set(given) <= {name for name, option in options.items() if not is_filled_in(option)}, module
    assert {name for name, option in options.items() if option.get("required")} <= set(given), module
    for name, value in given.items():
        if "choices" in options[name] and "{{" not in str(value):
            assert value in options[name]["choices"], (module, name)


def argument_spec(name):
    """Return the options that the code validates: the module's, or else its action plugin's."""
    for folder in ("modules", "action"):
        source = source_of(folder, name)
        if re.search(r"^ARGUMENTS\b", source, re.MULTILINE):
            shared = STACK_ARGUMENTS if "run_stack_task(" in source else {}
            return {**shared, **importlib.import_module(f"{PACKAGE}.{folder}.{name}").ARGUMENTS}
    return {}


def read_by_action(name):
    found = re.findall(r"""args(?:\[|\.get\()["'](\w+)["']|"(\w+)" (?:not )?in args""", source_of("action", name))
    return {indexed or tested for indexed, tested in found}


def properties(option):
    default, choices = option.get("default"), set(option.get("choices", ()))
    return {"type": option["type"], "elements": option.get("elements"), "default": default, "choices": choices}


@pytest.mark.parametrize(("kind", "name"), PLUGINS)
def test_a_page_describes_its_plugin_options_and_results(pages, kind, name):
    page = pages[kind, name]
    assert page["doc"]["short_description"] and page["doc"]["description"]
    # An inventory plugin returns nothing.
    assert page["return"] or kind == "inventory"
    for entry_name, entry in (*entries(options_of(page)), *entries(page["return"] or {})):
        # YAML reads a comma within braces as the end of the text, and a colon in a list's item as a key.
        assert None not in (value for key, value in entry.items() if key != "default"), entry_name
        sentences = [entry["description"]] if isinstance(entry["description"], str) else entry["description"]
        assert all(isinstance(sentence, str) and sentence.endswith(".") for sentence in sentences), entry_name
    assert all(result["type"] for _, result in entries(page["return"] or {}))


@pytest.mark.parametrize(("kind", "name"), PLUGINS)
def test_the_examples_use_the_plugin_and_only_real_options(pages, kind, name):
    examples = list(yaml.safe_load_all(pages[kind, name]["examples"] or ""))
    tasks = list(our_tasks(examples))
    assert name in dict(tasks) if kind == "module" else PREFIX + name in str(examples)
    for module, given in tasks:
        assert_fits(pages, module, given)


def test_the_roles_and_playbooks_use_only_documented_options(pages):
    files = [*ROOT.glob("roles/*/tasks/*.yml"), *ROOT.glob("playbooks/*.yml")]
    tasks = list(our_tasks([yaml.safe_load(file.read_text()) for file in files]))
    assert {"apt", "plan", "stack_build"} <= set(dict(tasks))
    for module, given in tasks:
        assert_fits(pages, module, given)


@pytest.mark.parametrize("name", MODULES)
def test_a_module_says_how_it_treats_check_and_diff_mode(pages, name):
    page = pages["module", name]
    for mode in ("check_mode", "diff_mode"):
        attribute = page["doc"]["attributes"][mode]
        assert attribute["description"] and attribute["support"] in ("full", "partial", "none", "N/A")
    assert all(result["returned"] for result in page["return"].values())


@pytest.mark.parametrize("name", [name for name in MODULES if name not in BORROWED])
def test_the_documented_options_are_those_of_the_code(pages, name):
    documented, spec = options_of(pages["module", name]), argument_spec(name)
    assert set(documented) == {*spec, *read_by_action(name)}
    for option, rule in spec.items():
        assert properties(documented[option]) == properties(rule), option
        is_required = rule.get("required", False) and not is_filled_in(documented[option])
        assert documented[option].get("required", False) == is_required, option


@pytest.mark.parametrize(("name", "original"), BORROWED.items())
def test_a_borrowed_action_documents_the_originals_options(pages, name, original):
    theirs = options_of(json.loads(ansible_doc("--json", original))[original])
    for option, ours in options_of(pages["module", name]).items():
        assert properties(ours) == properties(theirs[option]), option


def test_every_page_shows_as_text_and_its_references_lead_somewhere(pages):
    shown = ansible_doc(*(PREFIX + name for name in MODULES))
    assert shown.count("EXAMPLES:") == shown.count("RETURN VALUES:") == len(MODULES)
    for page in pages.values():
        text = json.dumps(page)
        assert set(re.findall(r"\bM\(dlstack\.gpu\.(\w+)\)", text)) <= set(MODULES)
        assert set(re.findall(r"\bO\((\w+)", text)) <= set(options_of(page))
        assert set(re.findall(r"\bRV\((\w+)", text)) <= set(page["return"] or ())


@pytest.mark.parametrize(("old", "new"), [("fetch", "download"), ("kernel", "jupyter_kernel")])
def test_an_earlier_name_leads_to_the_page(old, new):
    assert json.loads(ansible_doc("--json", PREFIX + old))[PREFIX + old]["doc"]["module"] == new
