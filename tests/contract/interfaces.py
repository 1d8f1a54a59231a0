"""Reads the names that users type, and their types and defaults. Each reader returns {name: {property: value}}."""

import inspect
import json
import re
from pathlib import Path

import click
import yaml

import dlstack
from dlstack import verbs
from dlstack.cli import main
from dlstack.hosts import Hosts


def commands(_checkout):
    return dict(_command_and_parameters(main, ["dlstack"]))


def _command_and_parameters(command, words):
    context, name = click.Context(command), " ".join(words)
    yield name, {"settings": {key: value for key, value in command.context_settings.items() if "width" not in key}}
    arguments = [parameter for parameter in command.params if isinstance(parameter, click.Argument)]
    for position, argument in enumerate(arguments, 1):
        yield f"{name} <argument {position}>", _parameter(argument)
    for option in command.params:
        if isinstance(option, click.Option):
            for flag in option.opts:
                yield f"{name} {flag}", {**_parameter(option), **_option(option)}
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            yield from _command_and_parameters(command.get_command(context, word), [*words, word])


def _parameter(parameter):
    described = parameter.to_info_dict()
    kind = {key: value for key, value in described["type"].items() if key != "name"}
    return {**kind, **{key: described[key] for key in ("required", "nargs", "multiple", "default", "envvar")}}


def _option(option):
    described = option.to_info_dict()
    return {"opposites": option.secondary_opts, **{key: described[key] for key in ("is_flag", "flag_value", "count")}}


def playbooks(checkout):
    # These are parts of other playbooks.
    parts = ("remote", "require_hosts", "roll_out")
    return {path.stem: {} for path in checkout.path.glob("playbooks/*.yml") if path.stem not in parts}


def inventories(checkout):
    return {path.parent.name: {} for path in checkout.path.glob("inventories/*/hosts.yml")}


def role_names(checkout):
    """Return the public roles. A role whose name starts with an underscore only serves the others."""
    return sorted(path.parents[1].name for path in checkout.path.glob("roles/[!_]*/tasks/main.yml"))


def role_defaults(checkout, role):
    path = checkout.path / "roles" / role / "defaults/main.yml"
    return (yaml.safe_load(path.read_text()) or {}) if path.exists() else {}


def role_options(checkout, role):
    specs = yaml.safe_load((checkout.path / "roles" / role / "meta/argument_specs.yml").read_text())
    return specs["argument_specs"]["main"].get("options") or {}


def roles(checkout):
    found = {}
    for role in role_names(checkout):
        found[role] = {}
        found.update(_options(role, role_options(checkout, role)))
        for name, value in role_defaults(checkout, role).items():
            found.setdefault(f"{role} {name}", {})["in defaults/main.yml"] = value
    return found


def plugins(checkout):
    # A name that only redirects to another plugin still counts.
    redirects = yaml.safe_load((checkout.path / "meta/runtime.yml").read_text()).get("plugin_routing", {})

    def names_in(folder):
        own = [path.stem for path in checkout.path.glob(f"plugins/{folder}/[!_]*.py")]
        return [f"dlstack.gpu.{name}" for name in (*own, *redirects.get(folder, {}))]

    found = {f"action {name}": {} for name in names_in("action")}
    for kind, folder in {"module": "modules", "inventory": "inventory"}.items():
        pages = json.loads(checkout.run("ansible-doc", "--json", "--type", kind, *names_in(folder)).out)
        for name, page in pages.items():
            found[f"{kind} {name}"] = {}
            found.update(_options(f"{kind} {name}", page["doc"].get("options") or {}))
    return found


def _options(owner, options):
    for name, option in options.items():
        properties = {key: option.get(key) for key in ("elements", "default", "choices")}
        properties |= {"type": option.get("type", "str"), "required": option.get("required", False)}
        for spelling in (name, *option.get("aliases", ())):
            yield f"{owner} {spelling}", properties
        yield from _options(f"{owner} {name}", option.get("suboptions") or option.get("options") or {})


def functions(_checkout):
    public = {f"dlstack.verbs.{name}": value for name, value in vars(verbs).items() if not name.startswith("_")}
    public = {name: value for name, value in public.items() if inspect.isfunction(value)}
    public = {name: value for name, value in public.items() if value.__module__ == verbs.__name__}
    public |= {"dlstack.load_ipython_extension": dlstack.load_ipython_extension, "dlstack.hosts.Hosts": Hosts}
    found = {}
    for name, function in public.items():
        found[name] = {}
        for position, parameter in enumerate(inspect.signature(function).parameters.values(), 1):
            required = parameter.default is parameter.empty
            found[f"{name} {parameter.name}"] = {
                "position": position,
                "kind": parameter.kind.description,
                "required": required,
                "default": None if required else parameter.default,
            }
    return found


def variables(checkout):
    """Return the dlstack_* variables that dlstack knows, out of all that its files and flags suggest."""
    mentioned = {name.split(" --")[-1].replace("-", "_") for name in commands(checkout) if " --" in name}
    for folder in ("plugins", "playbooks", "roles", "wrapper", "docs"):
        for path in Path(checkout.path, folder).rglob("*"):
            if path.suffix in (".py", ".yml", ".md"):
                mentioned.update(re.findall(r"\bdlstack_([a-z_]+)", path.read_text()))
    return {f"dlstack_{name}": {} for name in mentioned if knows_variable(f"dlstack_{name}")}


def knows_variable(name):
    """Tell whether dlstack offers this name in place of the same name in the wrong case."""
    misspelt = "dlstack_" + name.removeprefix("dlstack_").upper()
    try:
        with click.Context(main):
            verbs.plan({"dlstack_os": "debian12", "dlstack_specs": ["python"], misspelt: "x"}, Hosts())
    except Exception as error:  # Its class is not public.
        return name in re.findall(r"\w+", str(error))
    return False


READERS = {
    reader.__name__: reader for reader in (commands, playbooks, inventories, roles, plugins, functions, variables)
}


def read(subject, checkout):
    """Return a reader's result as plain JSON values, without the properties that are not set."""
    found = json.loads(json.dumps(READERS[subject](checkout), default=str))
    return {
        name: {key: value for key, value in found[name].items() if value is not None and value is not False}
        for name in sorted(found)
    }
