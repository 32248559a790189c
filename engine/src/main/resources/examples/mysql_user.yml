- name: Let the reporting tool read Slurm's accounting
  mysql_user:
    name: reports
    password: "{{ reports_password }}"
    priv: "slurm_acct_db.*:SELECT"
