# Where a host holds a part on its way, for root alone.
cluster_backup_stage: /var/lib/hpcplay/backup
cluster_backup_database: slurm_acct_db
cluster_backup_has_determined: "{{ cluster_has_determined and determined_local_database | default(true) | bool }}"

# Each "pack" is a script that writes the files into the stage.
cluster_backup_parts:
  - name: controller
    title: the controller's state and configuration
    wanted: true
    host: "{{ cluster_head }}"
    files: [state.tar.gz, config.tar.gz]
    pack: pack-controller {{ cluster_backup_stage }}
  - name: accounting
    title: the accounting database
    wanted: "{{ cluster_has_accounting }}"
    host: "{{ groups.accounting[0] | default('') }}"
    files: [accounting.sql.gz]
    pack: pack-accounting {{ cluster_backup_stage }} {{ cluster_backup_database }}
  - name: determined
    title: Determined's database
    wanted: "{{ cluster_backup_has_determined }}"
    host: "{{ groups.determined[0] | default('') }}"
    files: [determined.pgc, determined-config.tar.gz]
    pack: pack-determined {{ cluster_backup_stage }} {{ postgresql_port | default(5432) | int }}

cluster_backup_description:
  format: 1
  cluster_name: "{{ cluster_backup_controller | regex_findall('(?m)^cluster: (.*)') | first | lower }}"
  slurm_version: "{{ cluster_backup_controller | regex_findall('(?m)^version: \\D*(.*)') | first }}"
  parts: "{{ cluster_backup_parts | selectattr('wanted') | map(attribute='name') | list }}"
  next_job_id: "{{ cluster_backup_controller | regex_findall('(?m)^next: (.*)') | first | default(1) | int }}"
  running_jobs: "{{ cluster_backup_controller | regex_findall('(?m)^running: (.*)') }}"
