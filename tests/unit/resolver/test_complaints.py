"""The texts are uv 0.13's, for TensorFlow 2.4.0 under a cutoff of 2018."""

import pytest

from ansible_collections.dlstack.gpu.plugins.plugin_utils.resolver.complaints import read_complaint

WITH_A_HINT = """cause: Because there is no version of gast==0.3.3 and tensorflow==2.4.0 depends on gast==0.3.3, we can
conclude that tensorflow==2.4.0 cannot be used.
hint: `gast` was filtered by `exclude-newer` to only include packages uploaded before 2018-10-24T23:59:59Z."""
BESIDE_A_LOCK = """cause: Because gast>0.2.0 was published after the exclude newer time and tensorflow==2.4.0 depends on
gast==0.3.3, we can conclude that tensorflow==2.4.0 cannot be used."""


@pytest.mark.parametrize("output", [WITH_A_HINT, BESIDE_A_LOCK])
def test_a_package_that_the_date_keeps_out_is_named_and_no_other(output):
    complaint = read_complaint(output)
    assert {*complaint.too_early, *complaint.lacking} == {"gast"}
    assert list(map(str, complaint.demands["gast"])) == ["==0.3.3"]
