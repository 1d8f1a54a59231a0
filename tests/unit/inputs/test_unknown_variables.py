"""Variables that start with dlstack_ and are none of dlstack's."""

import re

import pytest
from support import ROOT
from support.solving import request

from ansible_collections.dlstack.gpu.plugins.plugin_utils.inputs.variables import (
    NAMES,
)
from ansible_collections.dlstack.gpu.plugins.plugin_utils.model.errors import BadInput


@pytest.mark.parametrize(("typed", "meant"), [("gpus", "gpu"), ("spec", "specs"), ("GPU", "gpu"), ("lockd", "locked")])
def test_a_misspelt_variable_gets_a_suggestion(typed, meant):
    with pytest.raises(BadInput, match=rf"Did you mean dlstack_{meant}\?"):
        request(**{typed: "x"})


def test_a_variable_of_the_users_own_is_left_alone():
    assert request(checkout="/srv/dlstack") == request()


def test_every_variable_that_the_roles_read_is_known():
    files = [*ROOT.glob("roles/*/tasks/*.yml"), *ROOT.glob("playbooks/*.yml"), *ROOT.glob("plugins/action/*.py")]
    read = {name for file in files for name in re.findall(r"\bdlstack_(\w+)", file.read_text())}
    assert {name for name in read if not name.startswith("bench_")} <= set(NAMES)
