"""What a run says when the check `project` fails."""

from ansible_collections.dlstack.gpu.plugins.plugin_utils.diagnosis.doctor import diagnose_failure


def test_the_doctor_offers_no_stack_that_lacks_the_project():
    check = {"status": "failed", "detail": "ImportError: cannot import name 'container_abcs' from 'torch._six'"}
    assert diagnose_failure("The stack failed its checks.", [{**check, "name": "imports"}])
    assert not diagnose_failure("The stack failed its checks.", [{**check, "name": "project"}])
