---
# A host that dies in silence would keep its connection open for good. This is longer than all of a host's own limits.
__health_limit: "{{ dlstack_burn | default(0) | int + 3 * (dlstack_check_timeout | default(300, true) | int) + 600 }}"

__health_is_across: "{{ dlstack_burn | default(0) | int > 0 and ansible_play_batch | length > 1 and not ansible_check_mode }}"

__health_later_steps: "{{ ['__health_offered', '__health_reduced'] if dlstack_burn | default(0) | int > 0 else [] }}"

# With `serial`, the hosts of earlier batches stay in the metrics.
__health_results: >-
  {%- set results = {} -%}
  {%- for name in ansible_play_hosts_all if '__health_examined' in hostvars[name] -%}
  {%-   set steps = (['__health_examined'] + __health_later_steps) | select('in', hostvars[name]) -%}
  {%-   set _ = results.update({name: steps | map('extract', hostvars[name]) | list}) -%}
  {%- endfor -%}
  {{ results }}

__health_own: "{{ health_result.reports[inventory_hostname] }}"
