---
# A notebook's own framework is only checked.
__common_is_in_place: "{{ _common_stack.source == 'notebook' or __common_found.state == 'intact' }}"  # noqa: var-naming[no-role-prefix]
# The result may be left from another stack, or from an earlier try.
__common_is_mended: >-  # noqa: var-naming[no-role-prefix]
  {{ __common_checked.mended.name | default('') == _common_stack.name and __common_checked.mended.tries > _common_stack.tries | default(0) }}
