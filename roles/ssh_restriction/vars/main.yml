ssh_restriction_platforms:
  Debian:
    packages: [libpam-slurm-adopt]
    service_file: /etc/pam.d/sshd
    session_file: common-session
    admin_groups: [sudo]
  RedHat:
    packages: ["slurm-pam_slurm{{ '-ohpc' if slurm_source == 'openhpc' else '' }}"]
    service_file: /etc/pam.d/sshd
    session_file: password-auth
    admin_groups: [wheel]
  Suse:
    packages: ["slurm-pam_slurm{{ '-ohpc' if slurm_source == 'openhpc' else '' }}"]
    service_file: /etc/pam.d/sshd
    session_file: common-session
    # sudo asks for root's password, and knows no such group.
    admin_groups: []
ssh_restriction_platform: "{{ ssh_restriction_platforms[ansible_facts.os_family] }}"

# Gives each job the step that logins are adopted into.
ssh_restriction_slurm_conf: "{{ {'PrologFlags': 'Contain'} if slurm_restrict_ssh | bool else {} }}"

# Users start their jobs from these, so they must get in without one.
ssh_restriction_open_workers: "{{ groups.workers | intersect(groups.head + groups.login | default([])) }}"
ssh_restriction_applies: >-
  {{ slurm_restrict_ssh | bool and cluster_is_worker and not (cluster_is_controller or cluster_is_login) }}
