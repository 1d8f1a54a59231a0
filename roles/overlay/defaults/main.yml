---
overlay_stack: ""
overlay_name: ""
overlay_with: []
overlay_without: []
overlay_state: present
