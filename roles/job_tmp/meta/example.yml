# Gives each job a private TMPDIR on each of its nodes, and removes it afterwards.
# hpcplay site.yml -i hosts
job_tmp_base: /local
