---
ansible:
  env:
    SCENARIO_IMAGE: debian13
