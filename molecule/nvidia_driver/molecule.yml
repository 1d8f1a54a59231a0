---
ansible:
  env:
    SCENARIO_IMAGE: dkms-host
  playbooks:
    prepare: prepare.yml
