- name: Check the settings for Determined
  assert:
    that: item.right
    fail_msg: "{{ item.rule }}"
    quiet: true
  loop:
    - right: "{{ determined_uid | default('', true) | string is match('([1-9]\\d{3,8})?\\Z') }}"
      rule: determined_uid must be a number from 1000, or empty for an account that exists.
    - right: "{{ determined_listed | map(attribute='state', default='present') | map('lower') | reject('eq', 'present') | list == [] }}"
      rule: cluster_users removes the user determined, whom the group 'determined' needs.
    - right: "{{ determined_sudo_users is string and determined_sudo_users is match('(!?%?\\w[\\w.@-]*(, ?(?!\\Z)|\\Z))+\\Z') }}"
      rule: determined_sudo_users must be users and groups with commas between them, such as '%research,!guest'.
    - right: "{{ determined_job_dir is truthy and determined_folders | map(attribute='path') | select | map('string') | reject('match', '(/[\\w-][\\w.-]*){2,}/?\\Z') | list == [] }}"
      rule: >-
        determined_job_dir and determined_checkpoint_dir must be folders within a shared file system, as absolute paths
        of letters, digits, '.', '_' and '-'.
    - right: "{{ (determined_checkpoint_dir is truthy) != (determined_checkpoint_bucket is truthy) }}"
      rule: Set one of determined_checkpoint_dir and determined_checkpoint_bucket.
    - right: "{{ determined_checkpoint_bucket | default('', true) | string is match('[\\w.-]*\\Z') }}"
      rule: determined_checkpoint_bucket must be a bucket's bare name, with no s3:// and no path.
    - right: "{{ determined_checkpoint_bucket is truthy or not (determined_checkpoint_endpoint or determined_checkpoint_access_key) }}"
      rule: determined_checkpoint_endpoint and the keys need determined_checkpoint_bucket.
    - right: "{{ not determined_elasticsearch or determined_elasticsearch is string and determined_elasticsearch is match('\\w[\\w.-]*(:\\d{1,5})?\\Z') }}"
      rule: determined_elasticsearch must be HOST or HOST:PORT.
    - right: "{{ determined_master_config is mapping and (determined_local_database | bool or 'db' in determined_master_config) }}"
      rule: determined_master_config must be a mapping, with the key db if determined_local_database is false.
  loop_control: {label: "{{ item.rule | truncate(40) }}"}
  when: not item.right
  any_errors_fatal: true
