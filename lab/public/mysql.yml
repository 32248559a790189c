- hosts: all
  become: true
  vars:
    mysql_databases: [{name: slurm_acct_db}]
    mysql_users: [{name: slurm, password: not-a-real-one, priv: "slurm_acct_db.*:ALL"}]
  roles: [geerlingguy.mysql]
