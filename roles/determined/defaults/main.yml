# These need a host in the group "determined".

# Whether to go on, with a warning, when a version is one that Determined does not support.
determined_allow_unsupported: false

# The id of the user and group "determined" on every node. If empty, the account that the nodes or a directory have.
determined_uid: 64032

# As whom that user may run Slurm's commands, as a Runas_List of sudoers(5). Never as root.
determined_sudo_users: ALL

# Who may reach TCP 8080 and 8443 through cluster_firewall, besides the nodes: as "from" in firewall_ports.
determined_open_to: anywhere

# Folders on shared storage: for the launcher's files of running jobs, and for checkpoints.
determined_job_dir: /scratch/determined/jobs
determined_checkpoint_dir: "{{ '' if determined_checkpoint_bucket else '/scratch/determined/checkpoints' }}"

# An S3 bucket for checkpoints, in place of the folder; the URL of a server other than Amazon's; and the keys.
determined_checkpoint_bucket: ""
determined_checkpoint_endpoint: ""
determined_checkpoint_access_key: ""
determined_checkpoint_secret_key: ""

# The Elasticsearch server that takes the logs of trials, as HOST or HOST:PORT. If empty, they go to the database.
determined_elasticsearch: ""

# Whether the database is on the admin node. If not, give "db" in determined_master_config.
determined_local_database: true

# The password of the database's user. If empty, a new user gets a generated one, and an existing one keeps its own.
determined_db_password: ""

# Keys of master.yaml, laid over those that hpcplay writes.
determined_master_config: {}

# Each of these takes a package's name, or the path of its file on the machine that runs hpcplay or else on the admin
# node; or a list of these. The first three replace the distribution's. The last two are Determined's master and HPC
# launcher, which are installed only if they are given.
determined_java_package: []
determined_python_package: []
determined_podman_package: []
determined_master_package: []
determined_launcher_package: []
