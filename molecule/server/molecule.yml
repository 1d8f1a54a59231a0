---
ansible:
  env:
    SCENARIO_IMAGE: dkms-ready
  playbooks:
    prepare: ../common/nvidia_site.yml
