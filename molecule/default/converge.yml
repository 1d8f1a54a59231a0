---
- name: Converge
  hosts: containers
  gather_facts: false
  tasks:
    - name: Probe the container with the collection of this checkout
      dlstack.gpu.probe:
      register: probed
      failed_when: not probed.facts.os.id
