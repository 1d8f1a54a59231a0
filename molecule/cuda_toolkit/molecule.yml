---
ansible:
  env:
    SCENARIO_IMAGE: debian9
  playbooks:
    prepare: ../common/nvidia_site.yml
