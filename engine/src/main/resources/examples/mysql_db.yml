- name: Create a database for usage reports
  mysql_db:
    name: usage_reports
    encoding: utf8mb4

- name: Dump Slurm's accounting while it is in use
  mysql_db:
    name: slurm_acct_db
    state: dump
    target: /var/backups/slurm_acct_db.sql.gz
    single_transaction: true
