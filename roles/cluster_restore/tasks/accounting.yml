- import_role: {name: mariadb}

- name: Look for jobs in the accounting database
  shell: |
    set -e
    sql() { "$(command -v mariadb || echo mysql)" --batch --skip-column-names --execute="$1"; }
    database={{ cluster_backup_chosen.database }} table={{ cluster_name }}_job_table
    [ ! -e {{ cluster_restore_mark }} ] || exit 0
    found=$(sql "SELECT 1 FROM information_schema.tables WHERE table_schema = '$database' AND table_name = '$table'")
    [ -z "$found" ] || sql "SELECT 'jobs' FROM $database.\`$table\` LIMIT 1"
  register: cluster_restore_jobs
  check_mode: false
  changed_when: false
  failed_when: cluster_restore_jobs.rc != 0 and not ansible_check_mode

- when: cluster_restore_jobs.stdout == '' or 'accounting' in cluster_restore_overwritten
  block:
    - import_tasks: send.yml
      vars: {cluster_restore_files: [accounting.sql.gz]}

    - name: Stop slurmdbd
      shell: "! systemctl is-active --quiet slurmdbd || systemctl stop slurmdbd"

    - name: Set the present records aside
      mysql_db:
        name: "{{ cluster_backup_chosen.database }}"
        state: dump
        target: /var/lib/hpcplay/accounting-replaced-{{ now(true, '%Y%m%dT%H%M%SZ') }}.sql.gz
      when: cluster_restore_jobs.stdout != ''

    - name: Restore the accounting database
      script: >-
        unpack-accounting {{ cluster_restore_stage }}/accounting.sql.gz {{ cluster_backup_chosen.database }}
        {{ cluster_restore_mark }}

- include_tasks: keep.yml
  vars: {cluster_restore_part: accounting}
  when: cluster_restore_jobs.stdout != '' and 'accounting' not in cluster_restore_overwritten
