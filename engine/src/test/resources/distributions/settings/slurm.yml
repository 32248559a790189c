slurm_mail_relay: mail.example.org
slurm_accounts:
  - {name: physics, fairshare: 30}
slurm_qos:
  - {name: short, max_wall: "01:00:00"}
