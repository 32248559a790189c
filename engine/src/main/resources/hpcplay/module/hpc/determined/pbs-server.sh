#!/bin/sh
# What only root on the PBS server can see.

pbs_server() {
  conf=${PBS_CONF_FILE:-/etc/pbs.conf}
  grep -qs '^PBS_START_SERVER=1' "$conf" || return
  home=$(sed -n 's/^PBS_HOME=//p' "$conf")
  ask_as root sched_config cat "$home/sched_priv/sched_config"
  ask_as root hooks qmgr -c 'list hook'
  ask_as root 'cgroup hook' cat "$home/server_priv/hooks/pbs_cgroups.CF"
}
