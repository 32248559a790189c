# rpm comes first, because this run may have installed the clients alone, which have no daemon to ask.
# The indexes are root's.
- name: Look up Slurm's version
  shell: |
    package={{ slurm_install_packages.everywhere | first }}
    rpm --query --whatprovides --queryformat 'Version: %{VERSION}\n' "$package" && exit
    {{ cluster_plan_platform.root_query }}
  register: cluster_plan_offered
  check_mode: false
  changed_when: false
  failed_when: false
  when: cluster_plan_platform.root_query is defined and not slurm_install_version

- name: Measure the machine
  slurm_survey:
    name: "{{ inventory_hostname }}"
    target: >-
      {{ '' if ansible_connection | default('ssh') == 'local' else ansible_host | default(inventory_hostname) }}
    index_query: >-
      {{ ['echo', 'Version: ' ~ slurm_install_version] if slurm_install_version else cluster_plan_platform.index_query }}
    assumed_version: "{{ slurm_install_assumed_version }}"
    memory_arguments: "{{ cluster_plan_platform.memory_arguments }}"
    slurm_memory_percent: "{{ slurm_memory_percent }}"
    slurm_confinement: "{{ slurm_confinement }}"
    worker: "{{ cluster_is_worker }}"
    slurm_gres: "{{ slurm_gres if cluster_is_worker else [] }}"
    slurm_features: "{{ slurm_features if cluster_is_worker else omit }}"
    slurm_gpu_type: "{{ slurm_gpu_type | lower if cluster_is_worker else omit }}"
    slurm_gpu_wait_seconds: "{{ slurm_gpu_wait_seconds if cluster_is_worker else omit }}"
    nvidia_driver: "{{ nvidia_driver }}"
  vars:
    # sudo would hide the address that the connection came in by.
    ansible_become: false
