---
system_upgrade_plan: null
