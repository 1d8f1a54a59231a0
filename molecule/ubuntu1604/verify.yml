---
- name: Verify
  hosts: containers
  gather_facts: false
  vars:
    dlstack_gpu: P100
    dlstack_verify: false
    # As if nothing were installed yet.
    bare_apt: apt-get --simulate -o Dir::State::status=/dev/null -o Dir::Cache::pkgcache=
  tasks:
    - name: Find the profile's versions, one driver, and the host's own Python
      ansible.builtin.raw: >-
        dpkg-query -W cuda-toolkit-10-0 libcudnn7-dev libnvinfer-dev libnvinfer5;
        ls -d /usr/src/nvidia-* | cut -d. -f1; find /lib/modules -name nvidia.ko -printf '%f\n'; python3 -V | cut -d. -f1,2
      register: found
      changed_when: false
      failed_when: found.stdout.split() | join(' ') != expected
      vars:
        expected: >-
          cuda-toolkit-10-0 10.0.130-1 libcudnn7-dev 7.4.1.5-1+cuda10.0
          libnvinfer-dev 5.0.2-1+cuda10.0 libnvinfer5 5.0.2-1+cuda10.0
          /usr/src/nvidia-450 nvidia.ko Python 3.5

    - name: Find that apt falls into the dependency trap without the pins
      ansible.builtin.raw: "{{ bare_apt }} -o Dir::Etc::PreferencesParts=/var/empty install libnvinfer-dev=5.0.2-1+cuda10.0"
      register: unpinned
      changed_when: false
      failed_when: "'libnvinfer5 (= 5.0.2-1+cuda10.0) but 5.1.5-1+cuda10.1 is to be installed' not in unpinned.stdout"

    - name: Find that with them an upgrade moves nothing of NVIDIA's
      ansible.builtin.raw: apt-get --simulate dist-upgrade
      register: upgrade
      changed_when: false
      failed_when: upgrade.rc != 0 or upgrade.stdout is search('(Inst|Remv) (libnv|libcu(da|dnn)|nvidia)')

    - name: Take TensorRT from the user's local-repository package instead
      ansible.builtin.include_role:
        name: dlstack.gpu.tensorrt
      vars:
        tensorrt_source: local-deb
        dlstack_files: "{{ users_files }}/ubuntu1604"

    - name: Find its meta-package installed, and apt content with every key
      ansible.builtin.raw: dpkg-query -W tensorrt && sudo apt-get update --error-on=any
      register: local
      changed_when: false
      failed_when: local.rc != 0 or '5.0.2.6-1+cuda10.0' not in local.stdout or 'W:' in local.stdout

    - name: Refuse a runfile with a bad checksum
      ansible.builtin.include_tasks: ../common/tasks/refused.yml
      vars:
        refused_role: cuda_toolkit
        refused_for: It was deleted, and not used
        cuda_toolkit_version: "10.1"
        cuda_toolkit_source: runfile
        dlstack_accept_eula: true
        dlstack_nvidia_url: "{{ nvidia_site }}/bad-checksum"

    - name: Remove the libraries, and with them their repository's key
      ansible.builtin.include_role:
        name: dlstack.gpu.{{ item }}
      vars:
        tensorrt_state: absent
        cudnn_state: absent
      loop: [tensorrt, cudnn]

    - name: Refuse a repository with the wrong key
      ansible.builtin.include_tasks: ../common/tasks/refused.yml
      vars:
        refused_role: cudnn
        refused_for: It was not trusted
        cudnn_version: "7.4.1"
        dlstack_nvidia_url: "{{ nvidia_site }}/wrong-key"

    - name: Find that neither left anything
      ansible.builtin.raw: >-
        ls -d /usr/local/cuda-* /var/nv* /usr/share/keyrings/dlstack-* 2>/dev/null;
        dpkg --get-selections 'libcudnn*' 'libnvinfer*' 2>/dev/null; grep -r machine-learning /etc/apt
      register: left
      changed_when: false
      failed_when: left.stdout.split() != ['/usr/local/cuda-10.0', '/usr/share/keyrings/dlstack-nvidia-cuda.gpg']
