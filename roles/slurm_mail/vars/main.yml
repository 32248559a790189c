# msmtp alone is no mail system: it displaces no other sendmail or mail.
slurm_mail_platforms:
  Debian:
    packages: [msmtp]
  RedHat:
    packages: [msmtp]
  Suse:
    packages: [msmtp]
slurm_mail_platform: "{{ slurm_mail_platforms[ansible_facts.os_family] }}"

slurm_mail_program: /usr/local/sbin/slurm-mail

slurm_mail_slurm_conf: "{{ {'MailProg': slurm_mail_program} if slurm_mail_relay else {} }}"

slurm_mail_host: "{{ slurm_mail_relay | regex_replace(':\\d+$', '') }}"
slurm_mail_port: "{{ (slurm_mail_relay ~ ':25').split(':')[1] }}"
slurm_mail_own_domain: "{{ slurm_mail_domain or ansible_facts.domain or cluster_plan.hostnames[cluster_head] }}"
