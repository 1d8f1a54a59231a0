---
# A notebook's own framework is only checked.
__common_is_in_place: "{{ _common_stack.source == 'notebook' or __common_found.state == 'intact' }}"  # noqa: var-naming[no-role-prefix]
