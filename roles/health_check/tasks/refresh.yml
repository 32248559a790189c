# For a run that ends early: brings a health check that is installed up to date.

- name: Look for the health check
  stat:
    path: "{{ health_check_program }}"
    get_checksum: false
  register: health_check_file

- include_tasks: main.yml
  when: health_check_refreshed
