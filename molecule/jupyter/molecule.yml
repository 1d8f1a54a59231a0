---
ansible:
  env:
    SCENARIO_IMAGE: debian12
  playbooks:
    prepare: prepare.yml
