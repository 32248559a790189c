- import_role: {name: packages}
  vars:
    packages_subject: logrotate
    packages_wanted: "{{ log_rotation_platform.packages }}"

# Debian 12's rules make the daemon reread slurm.conf, which kills the controller if the nodes in it have changed.
- name: Let the packages' rules reopen the logs without a reconfigure
  replace:
    path: /etc/logrotate.d/{{ item }}
    regexp: /usr/sbin/invoke-rc\.d --quiet {{ item }} reconfig.*
    replace: "{{ log_rotation_reopen | replace('DAEMON', item) }}"
  loop: "{{ log_rotation_logs | list }}"
  register: log_rotation_packaged
  # A site may have deleted them.
  failed_when: log_rotation_packaged is failed and 'does not exist' not in log_rotation_packaged.msg
  when: log_rotation_platform.rules_reconfigure and cluster_node.slurm_version is version('24.11', '<')

# To logrotate, a log that two rules name is an error.
- name: Find the logs that no rule of a package or of the site covers
  shell: |
    covered() {
      grep -hs '^[[:space:]]*"\?/' /etc/logrotate.conf /etc/logrotate.d/* --exclude={{ log_rotation_file | basename }} |
        tr -d '"{' | tr -s ' \t' '\n' | while read -r pattern; do
          case $1 in $pattern) echo "$pattern" ;; esac
        done | grep -q .
    }
    {% for daemon in log_rotation_moved %}
    covered {{ log_rotation_logs[daemon] | quote }} || echo {{ daemon }}
    {% endfor %}
    [ ! -e {{ log_rotation_file }} ] || echo written
  register: log_rotation_found
  check_mode: false
  changed_when: false

- name: Rotate those
  template:
    src: logrotate.conf.j2
    dest: "{{ log_rotation_file }}"
    owner: root
    group: root
    mode: "0644"
  when: log_rotation_uncovered | length > 0

- name: Drop the rules that are no longer needed
  file:
    path: "{{ log_rotation_file }}"
    state: absent
  when: log_rotation_found.stdout == 'written'

# Under SELinux, logrotate touches only what is labelled as a log.
- include_role: {name: selinux_labels}
  vars:
    selinux_labels_rules:
      - pattern: "{{ slurm_log_dir | replace('.', '[.]') }}(/.*)?"
        type: var_log_t
        roots: "{{ slurm_log_dir | quote }}"
  when: cluster_has_selinux and slurm_log_dir is not match('/var/log/')

- name: Run logrotate daily
  service:
    name: "{{ log_rotation_platform.unit }}"
    enabled: true
    state: started
