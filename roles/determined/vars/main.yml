# Each mapping of releases holds from a release on.
determined_platforms:
  Debian:
    java: {"0": [default-jre-headless]}
    python: {"0": [python3]}
    podman: {"0": [podman, uidmap]}
    offered_podman: "{{ packages_apt_show }} podman"
  RedHat:
    java: {"8": [java-17-openjdk-headless]}
    # RHEL 8's python3 is 3.6. The later one is installed beside it.
    python: {"8": [python39], "8.8": [python3.11], "9": [python3]}
    podman: {"8": [podman]}
    offered_podman: dnf --quiet --cacheonly info --available podman
  Suse:
    java: {"15": [java-11-openjdk-headless], "15.4": [java-17-openjdk-headless], "15.7": [java-21-openjdk-headless]}
    # SLES 15's python3 is 3.6, and the system's own tools need it so.
    python: {"15": [python39], "15.4": [python311]}
    podman: {"15": [podman]}
    offered_podman: zypper --non-interactive --no-refresh info podman
determined_platform: "{{ determined_platforms[ansible_facts.os_family] }}"

# For a node with no package index yet.
determined_old_podman: {Ubuntu 22: 3.4.4}

determined_found: "{{ dict(determined_survey.stdout | regex_findall('(?m)^(\\w+): (.+)')) }}"

# What the site supplies, by the middle word of its variable.
determined_supplied:
  java: "{{ [determined_java_package] | flatten | select | map('string') | list }}"
  python: "{{ [determined_python_package] | flatten | select | map('string') | list }}"
  podman: "{{ [determined_podman_package] | flatten | select | map('string') | list }}"
  master: "{{ [determined_master_package] | flatten | select | map('string') | list }}"
  launcher: "{{ [determined_launcher_package] | flatten | select | map('string') | list }}"
determined_files: "{{ determined_supplied.values() | flatten | select('search', '\\.(deb|rpm)$') | list }}"

determined_user:
  name: determined
  uid: "{{ determined_uid or none }}"
  groups: [determined]

# An entry of that name in cluster_users replaces ours. The role cluster_users refuses what is not a list.
determined_listed: >-
  {{ cluster_users | select('mapping') | selectattr('name', 'defined') | selectattr('name', 'eq', 'determined') | list
     if cluster_users | type_debug == 'list' else [] }}
determined_adds_user: >-
  {{ cluster_has_determined and (cluster_users or []) | type_debug == 'list' and determined_listed == [] }}

determined_sudoers: /etc/sudoers.d/determined
determined_slurm_commands: [sacct, salloc, sbatch, scancel, scontrol, sinfo, squeue, srun]

determined_folders:
  - {variable: determined_job_dir, path: "{{ determined_job_dir }}", mode: "0755"}
  # Jobs run as the users who start them.
  - {variable: determined_checkpoint_dir, path: "{{ determined_checkpoint_dir }}", mode: "1777"}

determined_site_config: /etc/determined/master.yaml
determined_starting_config: /etc/determined/master.yaml.hpcplay
# Not in the home, where the master, which is root, could not read it over NFS.
determined_token_dir: /var/lib/determined-launcher

# Each problem of a node in this run, once, with the nodes that have it.
determined_objections: >-
  {% set hosts = {} -%}
  {% for host in cluster_active -%}
  {% for problem in hostvars[host].determined_problems -%}
  {% do hosts.update({problem: hosts.get(problem, []) + [host]}) -%}
  {% endfor -%}
  {% endfor -%}
  {{ hosts.values() | map('nodeset') | zip(hosts) | map('join', ': ') | list }}

# The starting master.yaml.
determined_master:
  port: 8080
  cluster_name: "{{ cluster_name | string }}"
  security:
    initial_user_password: "{{ determined_passwords.users }}"
  db: "{{ determined_db if determined_local_database | bool else {} }}"
  checkpoint_storage: "{{ determined_bucket if determined_checkpoint_bucket else determined_shared_fs }}"
  logging: "{{ determined_elastic if determined_elasticsearch else {'type': 'default'} }}"
  task_container_defaults:
    environment_variables: "{{ mirrors_environment.items() | map('join', '=') | list }}"
  resource_manager:
    type: slurm
    master_host: "{{ cluster_node.hostname }}"
    master_port: 8080
    host: localhost
    port: 8181
    protocol: http
    auth_file: "{{ determined_token_dir }}/token"
    user_name: determined
    group_name: determined
    sudo_authorized: "{{ determined_sudo_users }}"
    job_storage_root: "{{ determined_job_dir }}"
    container_run_type: "{{ determined_runtime | replace('apptainer', 'singularity') }}"
    # The wrapper that lets Podman and Enroot run in a job is in /usr/local/bin.
    path: /usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
    tres_supported: "{{ determined_slurm.selecttype | default('') == 'select/cons_tres' }}"
    gres_supported: "{{ 'gpu' in (determined_slurm.grestypes | default('')).split(',') }}"

determined_db:
  host: 127.0.0.1
  port: "{{ postgresql_port | int }}"
  name: determined
  user: determined
  password: "{{ determined_passwords.database }}"

determined_shared_fs:
  type: shared_fs
  host_path: "{{ determined_checkpoint_dir }}"

determined_bucket:
  type: s3
  bucket: "{{ determined_checkpoint_bucket | string }}"
  endpoint_url: "{{ determined_checkpoint_endpoint or none }}"
  access_key: "{{ determined_checkpoint_access_key | default('', true) | string or none }}"
  secret_key: "{{ determined_checkpoint_secret_key | default('', true) | string or none }}"

determined_elastic:
  type: elastic
  host: "{{ determined_elasticsearch.split(':')[0] }}"
  port: "{{ determined_elasticsearch.split(':')[1] | default(9200) | int }}"

# The keys of slurm.conf, whose case does not matter to Slurm.
determined_slurm: "{{ dict(cluster_plan.settings | map('lower') | zip(cluster_plan.settings.values())) }}"

# The master has one runtime for all workers.
determined_runtime: >-
  {{ hostvars[groups.workers | first].container_runtime | default(container_runtime, true) | default('podman', true) | lower }}
