# The SMTP server that takes the mail of --mail-type, as HOST or HOST:PORT. If empty, mail is left to the site.
slurm_mail_relay: ""

# What follows the "@" when a job names only a user. If empty, the controller's DNS domain, or else the head's name.
slurm_mail_domain: ""

# The sender's address. If empty, slurm@ and that domain.
slurm_mail_sender: ""
