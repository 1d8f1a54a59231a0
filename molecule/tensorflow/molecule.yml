---
ansible:
  env:
    SCENARIO_IMAGE: debian12
