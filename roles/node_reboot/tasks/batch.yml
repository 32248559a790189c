- any_errors_fatal: true
  vars:
    maintenance_purpose: "{{ node_reboot_purpose }}"
  block:
    - import_role: {name: maintenance, tasks_from: vacate}

    - name: Look for jobs that the controller does not know
      slurm_jobs:
      register: node_reboot_jobs
      until: not node_reboot_jobs.running or node_reboot_jobs.attempts | default(1) > 30
      retries: 31
      delay: 1
      when: not ansible_check_mode

    - name: Check that there is none
      assert:
        that: not node_reboot_jobs.running | default(false)
        fail_msg: >-
          {{ inventory_hostname }} still has processes of a job, so it stays drained and is not rebooted.
          See 'scontrol listpids' there, and run again.
        quiet: true

    - include_role: {name: cluster_upgrade, tasks_from: packages}
      when: cluster_upgrade_needs_drain | default(false)

    - name: Reboot
      reboot:
        reboot_timeout: "{{ maintenance_boot_seconds }}"
      when: node_reboot_causes | length > 0

    - include_tasks: health.yml
      when: not ansible_check_mode and ansible_facts.hostname in maintenance_drained.held

    - import_role: {name: maintenance, tasks_from: resume}
