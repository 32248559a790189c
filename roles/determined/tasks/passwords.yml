# The passwords live only in master.yaml and its starting copy, so every machine that runs hpcplay finds the same.

- name: Read Determined's configuration, and make passwords for a new one
  shell: |
    for file in {{ determined_site_config }} {{ determined_starting_config }}; do
      echo "=$(base64 -w 0 "$file" 2>/dev/null)"
    done
    for _ in database users; do od -An -N24 -tx1 /dev/urandom | tr -d ' \n'; echo; done
  register: determined_configs
  check_mode: false
  changed_when: false
  no_log: true

- block:
    - name: Choose the passwords
      set_fact:
        determined_passwords:
          database: >-
            {{ (determined_db_password or determined_logins | map(attribute='password', default='') | select | first
                | default(determined_configs.stdout_lines[2])) | string }}
          # Determined asks for both cases and a digit.
          users: >-
            {{ determined_earlier | map(attribute='security.initial_user_password', default='') | select | first
               | default('Dd0' ~ determined_configs.stdout_lines[3][:21]) | string }}
      vars:
        determined_earlier: >-
          {{ determined_configs.stdout_lines[:2] | map('regex_replace', '^=', '') | map('b64decode') | map('from_yaml')
             | select('mapping') | list }}
        determined_logins: >-
          {{ determined_earlier | map(attribute='db', default='') | select('mapping')
             | selectattr('user', 'defined') | selectattr('user', 'eq', 'determined') | list }}
  rescue:
    - name: Stop at a configuration that cannot be read
      fail:
        msg: >-
          {{ determined_site_config }} or {{ determined_starting_config }} on {{ inventory_hostname }} is not valid YAML,
          so the database's password cannot be read from it. Mend it and run again.
