- name: Check the mail settings
  assert:
    that:
      - slurm_mail_relay is string and slurm_mail_relay is match('[\w.-]*[a-zA-Z.][\w.-]*(:\d+)?\Z')
      - 0 < slurm_mail_port | int < 65536
      - not slurm_mail_domain or slurm_mail_domain | string is match('[\w.-]+\Z')
      - not slurm_mail_sender or slurm_mail_sender | string is match('[\w.+=-]+@[\w.-]+\Z')
    fail_msg: >-
      slurm_mail_relay must be HOST or HOST:PORT, slurm_mail_domain a domain, and slurm_mail_sender NAME@DOMAIN;
      they are {{ [slurm_mail_relay, slurm_mail_domain, slurm_mail_sender] | map('to_json') | join(', ') }}.
    quiet: true
  any_errors_fatal: true
  when: slurm_mail_relay is truthy
