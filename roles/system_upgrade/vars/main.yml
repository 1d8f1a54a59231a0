---
__system_upgrade_plan: "{{ system_upgrade_plan or stack_result.plan }}"
