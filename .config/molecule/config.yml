---
# What every scenario shares. A scenario names its image in ansible.env.SCENARIO_IMAGE: see tests/hosts/images.py.
# One that needs more than a bare container names its own playbook in ansible.playbooks.prepare.
prerun: false
dependency:
  enabled: false
ansible:
  cfg:
    defaults:
      interpreter_python: auto_silent
      callback_result_format: yaml
      host_key_checking: true
      inject_facts_as_vars: false
    connection:
      pipelining: true
  env:
    ANSIBLE_COLLECTIONS_PATH: ${MOLECULE_PROJECT_DIRECTORY}
    SCENARIO_IMAGE: debian12
  playbooks:
    create: ../common/create.yml
    prepare: ../common/prepare.yml
    cleanup: ../common/cleanup.yml
    destroy: ../common/destroy.yml
scenario:
  test_sequence: [create, prepare, check, converge, idempotence, verify, destroy]
