# Sends the mail of --mail-type through the site's relay.
# hpcplay site.yml -i hosts
slurm_mail_relay: smtp.example.org:25
slurm_mail_domain: example.org
slurm_mail_sender: hpc@example.org
