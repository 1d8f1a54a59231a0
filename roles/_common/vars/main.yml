---
# A notebook's own framework is only checked.
__common_is_in_place: "{{ _common_stack.source == 'notebook' or __common_found.state == 'intact' }}"  # noqa: var-naming[no-role-prefix]
# A change that finds its stack whole, proven and already as asked has nothing to show.
__common_checks_in_place: >-  # noqa: var-naming[no-role-prefix]
  {{ _common_plan.verify and not (_common_stack.change is defined and _common_stack.proven is true) }}
# The result may be left from another stack, or from an earlier try.
__common_is_mended: >-  # noqa: var-naming[no-role-prefix]
  {{ __common_checked.mended.name | default('') == _common_stack.name and __common_checked.mended.tries > _common_stack.tries | default(0) }}
__common_modules: /opt/dlstack/modulefiles  # noqa: var-naming[no-role-prefix]
# By its name it is read after the script that defines the command `module`.
__common_modules_script: /etc/profile.d/zz-dlstack-modules.sh  # noqa: var-naming[no-role-prefix]
