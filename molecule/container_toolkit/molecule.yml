---
ansible:
  env:
    SCENARIO_IMAGE: container-engines
  playbooks:
    prepare: ../common/nvidia_site.yml
