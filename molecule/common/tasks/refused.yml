---
# The role `refused_role` must fail, with `refused_for` in its message.
- name: Expect a failure
  block:
    - name: Apply {{ refused_role }}
      ansible.builtin.include_role:
        name: dlstack.gpu.{{ refused_role }}

    - name: Fail, since the role did not
      ansible.builtin.fail:
  rescue:
    - name: Find the cause in the message
      ansible.builtin.assert:
        that: refused_for in (ansible_failed_result.results | default([ansible_failed_result])) | map(attribute='msg', default='') | join
        quiet: true
