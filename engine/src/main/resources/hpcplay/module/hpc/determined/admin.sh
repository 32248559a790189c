#!/bin/sh
# Looks at the admin node, and through it at the scheduler. Nothing here changes anything.
# shellcheck disable=SC2016,SC2154 # Quoted scripts are for inner programs, and ask.sh sets $answer.

machine() {
  ask hostname uname -n
  ask cores nproc
  ask memory grep MemTotal /proc/meminfo
  ask disks df -PklT
  ask virtual systemd-detect-virt
  ask system cat /etc/os-release
  ask addresses ip -o -4 address show up
  ask speeds sh -c 'for link in /sys/class/net/*; do echo "${link##*/} $(cat "$link/speed" 2>/dev/null)"; done'
  ask java java -version
  # RHEL 8 and SLES 15 keep python3 at 3.6, and install later ones beside it.
  ask python sh -c 'for python in python3 /usr/bin/python3.? /usr/bin/python3.??; do "$python" -V 2>/dev/null; done |
    sort -V | tail -n 1 | grep . || python3 -V'
  ask podman podman --version
}

# account USER
account() {
  ask groups id -Gn -- "$1" || return
  ask passwd getent passwd -- "$1"
  ask_as root sudo env COLUMNS=10000 sudo -n -l -U "$1"
}

launcher() {
  if [ -s /var/lib/dpkg/status ]; then
    ask launcher dpkg-query -W -f '${db:Status-Status} ${Version}' hpe-hpc-launcher
  else
    ask launcher rpm -q --qf 'installed %{VERSION}' hpe-hpc-launcher
  fi || return
  ask services systemctl is-active launcher determined-master
  ask_as root sudoers test -e /etc/sudoers.d/zz_launcher
  ask_as root dependencies /etc/launcher/scripts/check-dependencies.sh
}

# sql HEADING DATABASE QUERY goes the way in that database() found. The names reach the query as settings, not as text.
sql() {
  set -- "$1" env PGDATABASE="$2" PGCONNECT_TIMEOUT=5 sh -c \
    'echo "$0" | psql -XAtw -v ON_ERROR_STOP=1 -v user="$1" -v database="$2"' "$3" "$db_user" "$db_name"
  if [ -n "${PGPASSWORD-}" ]; then ask "$@"; else ask_as postgres "$@"; fi
}

# database HOST PORT NAME USER PASSWORD asks as postgres, or else as master.yaml says that Determined does.
database() (
  db_host=$1 db_name=$3 db_user=$4 first=postgres
  unset PGHOST PGUSER PGPASSWORD
  export PGPORT="$2"
  settings="SELECT current_setting('server_version'), current_setting('max_connections')"
  connect 'database port' "$db_host" "$PGPORT"
  case ${db_host%%.*} in localhost | 127 | ::1 | "$(uname -n | cut -d. -f1)") here=true ;; *) here=false ;; esac
  if ! { $here && sql 'database settings' "$first" "$settings"; }; then
    if [ -z "$5" ]; then
      $here || cannot 'database settings' 'master.yaml has no password for it'
      return
    fi
    export PGHOST="$db_host" PGUSER="$db_user" PGPASSWORD="$5"
    first=$db_name
    sql 'database settings' "$first" "$settings" || return
  fi
  sql 'database names' "$first" "SELECT EXISTS (SELECT FROM pg_database WHERE datname = :'database'),
    EXISTS (SELECT FROM pg_roles WHERE rolname = :'user' AND rolcanlogin)"
  sql 'database rights' "$db_name" "SELECT has_database_privilege(:'user', :'database', 'CONNECT'),
    has_database_privilege(:'user', :'database', 'CREATE'), has_database_privilege(:'user', :'database', 'TEMPORARY'),
    has_schema_privilege(:'user', 'public', 'USAGE'), has_schema_privilege(:'user', 'public', 'CREATE')"
  if ! $here; then
    cannot 'database disk' "the database is on $db_host"
  elif sql 'database disk' "$first" 'SHOW data_directory'; then
    ask 'database disk' df -PkT -- "$(printf '%s\n' "$answer" | head -n 1)"
  fi
)

slurm() {
  ask sinfo sinfo -ahN -o '%P|%N|%c|%m|%G|%a' || return
  ask 'slurm config' scontrol show config
  ask partitions scontrol -ao show partition
}

pbs() {
  ask qstat qstat -B || return
  ask 'pbs server' qmgr -c 'list server'
  ask 'pbs sched' qmgr -c 'list sched'
  ask ngpus qmgr -c 'list resource ngpus'
  ask pbsnodes pbsnodes -av
}

# fetch URL PROXY prints the HTTP status, through the proxy or else without.
fetch() {
  ask "url $1" python3 -I -c '
import os, sys, urllib.error, urllib.request as web
url, proxy, said = sys.argv[1], sys.argv[3], ""
if url.startswith("file:"):
    print(200 if os.path.exists(web.url2pathname(web.urlparse(url).path)) else "no such folder")
    sys.exit()
for proxies in ([{"http": proxy, "https": proxy}] if proxy else []) + [{}]:
    try:
        status = web.build_opener(web.ProxyHandler(proxies)).open(url, timeout=float(sys.argv[2]) / 3).getcode()
    except urllib.error.HTTPError as refusal:
        status = refusal.code
    except Exception as failure:
        status = getattr(failure, "reason", failure)
    said = status if status in (200, 401) else said or status
    if status in (200, 401):
        break
print(said)' "$1" "$patience" "$2"
}
