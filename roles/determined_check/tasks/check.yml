- name: Read the settings of Determined's check
  determined_settings:
    variables: "{{ determined_check_variables }}"
  register: determined_check_read
  any_errors_fatal: true

- when: determined_check_report != ''
  run_once: true
  block:
    - name: Look for the report's folder
      stat:
        path: "{{ determined_check_report | string | dirname or '.' }}"
        follow: true
      register: determined_check_folder
      delegate_to: localhost
      vars: {ansible_become: false, ansible_connection: local}

    - name: Check that the report can be written
      assert:
        that:
          - determined_check_report is string and not determined_check_report.endswith('/')
          - determined_check_folder.stat.isdir | default(false) and determined_check_folder.stat.writeable
        fail_msg: report must name a file in a folder that you can write to, not '{{ determined_check_report }}'.
        quiet: true
