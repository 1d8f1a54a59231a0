---
- name: Verify
  hosts: containers
  gather_facts: false
  tasks:
    - name: Find four packages at the release
      ansible.builtin.raw: dpkg-query -W -f '${Version} ' '*nvidia-container*'
      register: found
      changed_when: false
      failed_when: found.stdout.split() != ['1.17.8-1'] * 4

    - name: Find the runtime in the settings of Docker and containerd
      ansible.builtin.raw: grep -q nvidia-container-runtime /etc/docker/daemon.json && containerd config dump | grep runtimes.nvidia
      changed_when: false

    - name: Remove the layer
      ansible.builtin.include_role:
        name: dlstack.gpu.container_toolkit
      vars:
        container_toolkit_state: absent

    - name: Find nothing of it
      ansible.builtin.raw: sudo grep -rlsi -e nvidia -e dlstack /etc/apt /etc/docker /etc/containerd /etc/systemd /usr/local/sbin || true
      register: left
      changed_when: false
      failed_when: left.stdout | trim != ''
