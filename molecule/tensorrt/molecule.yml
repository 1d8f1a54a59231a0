---
ansible:
  env:
    SCENARIO_IMAGE: debian12-sudo
  playbooks:
    prepare: ../common/nvidia_site.yml
