---
ansible:
  env:
    SCENARIO_IMAGE: debian9
    DLSTACK_TORCH_INDEX: ${SCENARIO_TORCH_INDEX:-http://127.0.0.1:28391/whl}
  playbooks:
    prepare: ../common/nvidia_site.yml
