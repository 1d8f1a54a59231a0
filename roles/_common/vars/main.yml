---
# A notebook's own framework is only checked.
_common_is_in_place: "{{ _common_stack.source == 'notebook' or __common_found.state == 'intact' }}"
