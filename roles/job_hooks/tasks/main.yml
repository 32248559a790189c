- name: Write the program that Slurm runs around each job
  copy:
    content: |
      #!/bin/sh
      # Written by hpcplay, which undoes changes made here. It serves as Prolog, Epilog and TaskProlog.
      {% for part in job_hooks_parts %}
      {{ part }}
      {% endfor %}
      # Any other status would drain the node, or end the task.
      exit 0
    dest: "{{ job_hooks_program }}"
    owner: root
    group: root
    mode: "0755"
