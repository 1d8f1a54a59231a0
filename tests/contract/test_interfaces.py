"""Every released name is still there, with its type and default. New names and new choices are welcome."""

import pytest

from . import frozen, interfaces
from .checkout import TODAY


def breaches(released, today):
    for name, then in released.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        for key in sorted({*then, *today[name]}):
            before, now = then.get(key), today[name].get(key)
            if before != now and not _accepts_more(key, before, now):
                yield f"{name}: {key} was {before!r}, and is {now!r}"
    for name, properties in today.items():
        is_of_a_released_thing = name.rpartition(" ")[0].removesuffix(" <argument") in released
        if name not in released and is_of_a_released_thing and properties.get("required"):
            yield f"{name} is new, so it cannot be required"


def _accepts_more(key, before, now):
    if key == "choices":
        return before is not None and (now is None or set(before) <= set(now))
    return key == "required" and not now


@pytest.mark.parametrize("subject", [subject for subject in interfaces.READERS if subject != "variables"])
def test_what_was_released_is_still_there(subject):
    assert list(breaches(frozen(subject), interfaces.read(subject, TODAY))) == []


def test_every_released_variable_is_still_known():
    assert [name for name in frozen("variables") if not interfaces.knows_variable(name)] == []
    assert not interfaces.knows_variable("dlstack_colour")


@pytest.mark.parametrize("role", interfaces.role_names(TODAY))
def test_a_roles_defaults_and_its_argument_spec_agree(role):
    options = interfaces.role_options(TODAY, role)
    documented = {name: option.get("default") for name, option in options.items() if not option.get("required")}
    assert interfaces.role_defaults(TODAY, role) == documented


@pytest.mark.parametrize(
    ("today", "is_breach"),
    [
        ({"run": {}, "run --os": {"choices": ["a", "b", "c"]}, "run --new": {}}, False),
        ({"run": {}}, True),
        ({"run": {}, "run --os": {"choices": ["a"]}}, True),
        ({"run": {}, "run --os": {"choices": ["a", "b"], "default": "a"}}, True),
        ({"run": {}, "run --os": {"choices": ["a", "b"]}, "run --new": {"required": True}}, True),
    ],
)
def test_only_additions_pass(today, is_breach):
    released = {"run": {}, "run --os": {"choices": ["a", "b"]}}
    assert any(breaches(released, today)) == is_breach
