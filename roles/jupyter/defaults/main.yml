---
jupyter_stacks: null
jupyter_state: present
jupyter_plan: null
