---
swap_state: present
swap_size: ""
swap_path: ""
swap_plan: null
