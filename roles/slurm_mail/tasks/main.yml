- import_role: {name: packages}
  vars:
    packages_subject: the mail client
    packages_wanted: "{{ slurm_mail_platform.packages }}"

- name: Write the settings for the mail of jobs
  template:
    src: slurm-mail.conf.j2
    dest: /etc/slurm/slurm-mail.conf
    owner: root
    group: root
    mode: "0644"

- name: Install the program that sends it
  copy:
    src: slurm-mail
    dest: "{{ slurm_mail_program }}"
    owner: root
    group: root
    mode: "0755"

- name: Say that the site's own MailProg is used
  warn:
    msg: slurm_conf sets MailProg, so mail goes to slurm_mail_relay only if that program calls {{ slurm_mail_program }}.
  when: slurm_mail_program not in cluster_plan.settings.values()
  run_once: true

# The relay is not part of the cluster, so jobs can run while it is down.
- name: See whether the relay answers
  command:
    argv: [msmtp, --serverinfo, --timeout=10, "--host={{ slurm_mail_host }}", "--port={{ slurm_mail_port }}"]
  register: slurm_mail_answer
  changed_when: false
  failed_when: false
  when: not ansible_check_mode

- name: Say that it does not
  warn:
    msg: >-
      {{ inventory_hostname }} gets no answer from slurm_mail_relay, and the mail of jobs is lost until it does:
      {{ slurm_mail_answer.stderr }}
  when: not ansible_check_mode and slurm_mail_answer.rc != 0
