postgresql_platforms:
  Debian:
    packages: [postgresql]
    # The unit "postgresql" only starts the others at boot, and stays active when they stop.
    unit_query: >-
      pg_lsclusters --no-header | awk '$3 == {{ postgresql_port | int }} { print "postgresql@" $1 "-" $2 }'
    boot_unit: postgresql
  RedHat:
    packages: [postgresql-server]
    # The module stream, from each release on. Without one, RHEL 8 would install 10, and RHEL 9 installs 13.
    versions: {"8.0": 13, "8.8": 15, "8.10": 16, "9.0": "", "9.2": 15, "9.4": 16}
    select_version: [dnf, --assumeyes, module, switch-to, "postgresql:{{ postgresql_version }}"]
    # The PostgreSQL project's own packages have their version in the names of the unit and of its setup program.
    unit_query: ls /usr/lib/systemd/system | sed -n 's/^\(postgresql-[0-9]*\)\.service$/\1/p' | sort -V
    initdb: >-
      {{ 'postgresql-setup --initdb' if postgresql_unit == 'postgresql' else postgresql_unit ~ '-setup initdb' }}
    data: /var/lib/pgsql/data
    asks_ident: true
  Suse:
    # The unit runs initdb at its first start.
    packages: ["postgresql{{ postgresql_version }}-server"]
    versions: {"15.0": 14, "15.5": 15, "15.6": 16, "15.7": 17}
    unit_query: "true"
    data: /var/lib/pgsql/data
    asks_ident: true
postgresql_platform: "{{ postgresql_platforms[ansible_facts.os_family] }}"

postgresql_version: >-
  {{ postgresql_platform.versions.items() | selectattr('0', 'version', ansible_facts.distribution_version, '<=')
     | map('last') | list | last }}
postgresql_named: "{{ [postgresql_package] | flatten | select | map('string') | list }}"

postgresql_found: "{{ dict(postgresql_survey.stdout | regex_findall('(?m)^(\\w+): (.+)')) }}"
postgresql_unit: "{{ postgresql_found.unit | default('postgresql') }}"
postgresql_data: "{{ postgresql_found.data | default(postgresql_platform.data) }}"

# Runs the statement that follows it, as the account postgres.
postgresql_psql: [psql, -qAtX, "--port={{ postgresql_port }}", --dbname=postgres, --command]
