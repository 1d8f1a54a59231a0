---
ansible:
  env:
    SCENARIO_IMAGE: ubuntu1604
  playbooks:
    prepare: ../common/nvidia_site.yml
