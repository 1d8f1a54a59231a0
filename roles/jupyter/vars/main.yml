---
__jupyter_names: "{{ [jupyter_stacks] | flatten if jupyter_stacks is not none else __jupyter_all }}"
__jupyter_all: "{{ probe_result.facts.stacks | list if jupyter_plan is none else __jupyter_planned }}"
__jupyter_planned: >-
  {{ jupyter_plan.kernels if jupyter_state == 'present' else jupyter_plan.stacks | map(attribute='name') }}
__jupyter_place: "{{ probe_result if jupyter_plan is none else jupyter_plan }}"
