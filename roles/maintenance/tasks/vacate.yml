# Drains maintenance_nodes, and waits for their jobs.

- import_tasks: drain.yml

- run_once: true
  any_errors_fatal: true
  when: maintenance_drained.jobs != ''
  block:
    - name: Name the jobs that a real run would wait for
      debug:
        msg: "{{ maintenance_drained.jobs }}"
      when: ansible_check_mode

    # A minute at a time, so that Ctrl-C is heard.
    - name: Wait for the jobs {{ maintenance_drained.jobs }}
      slurm_maintenance:
        nodes: "{{ maintenance_nodes }}"
        purpose: "{{ maintenance_purpose }}"
        state: drained
        wait_seconds: "{{ 55 if maintenance_wait_hours | int else 0 }}"
      register: maintenance_waited
      until: >-
        maintenance_waited.jobs | default('unknown') == ''
        or maintenance_waited.attempts | default(1) > maintenance_wait_hours | int * 60
      retries: "{{ maintenance_wait_hours | int * 60 + 1 }}"
      delay: 5
      delegate_to: "{{ cluster_head }}"
      when: not ansible_check_mode

    - name: Stop if they outlast the wait
      fail:
        msg: >-
          The jobs {{ maintenance_waited.jobs }} still run after maintenance_wait_hours. {{ maintenance_nodes | nodeset }}
          stays drained. Run again to go on, or run site.yml to return it to service.
      when: not ansible_check_mode and maintenance_waited.jobs != ''
