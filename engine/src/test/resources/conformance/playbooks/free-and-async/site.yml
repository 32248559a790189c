- hosts: all
  strategy: free
  gather_facts: false
  vars:
    ansible_async_dir: "{{ out }}/jobs-{{ inventory_hostname }}"
  tasks:
    - {command: echo waited, async: 30, poll: 1, register: waited, notify: note, run_once: true}
    - {shell: "echo {{ inventory_hostname }}; [ {{ inventory_hostname }} = cn1 ]", async: 30, poll: 0, register: job}
    - async_status: {jid: "{{ job.ansible_job_id }}"}
      register: ended
      until: ended is finished
      retries: 30
      delay: 1
      ignore_errors: true
    - {async_status: {jid: "{{ job.ansible_job_id }}", mode: cleanup}, register: erased}
    - file: {path: "{{ ansible_async_dir }}", state: absent}
  handlers:
    - name: note
      copy:
        dest: "{{ out }}/{{ inventory_hostname }}"
        content: |
          {% for result in [waited, job, ended, erased] %}
          {% for field in ['changed', 'failed', 'started', 'finished', 'rc', 'stdout_lines', 'cmd'] %}{{ result[field] | default('-') }} {% endfor %}

          {% endfor %}
