- name: Check that jobs get a step to adopt logins into
  assert:
    # X11 implies Contain.
    that: >-
      cluster_plan.settings | dict2items | selectattr('key', 'match', '(?i)PrologFlags$')
      | selectattr('value', 'search', '(?i)\\b(contain|x11)\\b') | list | length > 0
    fail_msg: slurm_restrict_ssh needs Contain among the PrologFlags. Add it to those in slurm_conf.
    quiet: true
  run_once: true

- name: Read sshd's settings
  command: sshd -T
  register: ssh_restriction_sshd
  check_mode: false
  changed_when: false
  when: ssh_restriction_applies
  any_errors_fatal: true

- name: Check that sshd can hand logins to Slurm
  assert:
    that:
      - "'usepam yes' in ssh_restriction_sshd.stdout_lines"
      - "'kbdinteractiveauthentication yes' not in ssh_restriction_sshd.stdout_lines"
      - "'challengeresponseauthentication yes' not in ssh_restriction_sshd.stdout_lines"
    fail_msg: >-
      slurm_restrict_ssh needs 'UsePAM yes' and 'KbdInteractiveAuthentication no' in the sshd_config of
      {{ inventory_hostname }}, and before OpenSSH 8.7 'ChallengeResponseAuthentication no'. Otherwise logins would go
      unchecked, or outlive their jobs.
    quiet: true
  when: ssh_restriction_applies
  any_errors_fatal: true

- name: Check the names of the administrators
  assert:
    that: >-
      [slurm_ssh_admin_groups, slurm_ssh_admin_users] | flatten | map('string') | map('split', ',') | flatten | map('trim')
      | reject('match', '(?a)(?![0-9]+$)\\w([\\w.@ -]*[\\w.-])?\\Z') | list == []
    fail_msg: slurm_ssh_admin_groups and slurm_ssh_admin_users must be lists of names, not of ids.
    quiet: true
  when: ssh_restriction_applies
  any_errors_fatal: true

- name: Name the workers that stay open
  warn:
    msg: >-
      slurm_restrict_ssh leaves {{ ssh_restriction_open_workers | nodeset }} open, because users log in to a head or a
      login node before they have a job.
  when: ssh_restriction_open_workers | length > 0
  run_once: true

- name: Name the workers whose SELinux may keep sshd from Slurm
  warn:
    msg: >-
      SELinux is enforcing on {{ ssh_restriction_enforcing | nodeset }}, and its stock policy has no rules for
      pam_slurm_adopt. If users are refused in spite of a job, build a policy module from what
      'ausearch -m avc -c sshd' shows, with audit2allow.
  vars:
    ssh_restriction_enforcing: >-
      {{ cluster_active | intersect(groups.workers) | difference(ssh_restriction_open_workers) | map('extract', hostvars)
         | selectattr('ansible_facts.selinux.mode', 'defined') | selectattr('ansible_facts.selinux.mode', 'eq', 'enforcing')
         | map(attribute='inventory_hostname') | list }}
  when: ssh_restriction_enforcing | length > 0
  run_once: true

- name: Say what the restriction cannot do without cgroups
  warn:
    msg: >-
      slurm_restrict_ssh keeps users without a job off the workers, but jobs are not confined, so a login is NOT held
      to its job's limits and may outlive it.
  when: not cluster_plan.confined
  run_once: true
