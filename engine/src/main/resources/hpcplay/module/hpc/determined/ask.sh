#!/bin/sh
# What every probe starts with. A probe prints sections: "== HEADING", a command's output, and "exit status N".
# A section without a status is a command that did not end in time. Status 125 says that it could not be tried.

# begin SECONDS PATH
begin() {
  patience=$1
  pbs_exec=$(sed -n 's/^PBS_EXEC=//p' "${PBS_CONF_FILE:-/etc/pbs.conf}" 2>/dev/null)
  export LC_ALL=C PATH="${2:+$2:}/usr/local/bin:$PATH:/usr/sbin:/sbin${pbs_exec:+:$pbs_exec/bin:$pbs_exec/sbin}"
  # A job has no session, and nproc would answer with OpenMP's setting.
  unset XDG_RUNTIME_DIR XDG_CONFIG_HOME XDG_DATA_HOME DBUS_SESSION_BUS_ADDRESS OMP_NUM_THREADS OMP_THREAD_LIMIT
  cd / || exit
}

# ask HEADING COMMAND... succeeds if the command does, and leaves what it printed in $answer.
# A process that hangs in a driver or on a dead server cannot be killed, so only its reader is waited for.
ask() {
  printf '== %s\n' "$1"
  shift
  answer=$( ( (
    timeout -s KILL $((patience + 1)) "$@"
    printf '\nexit status %s\n' $?
  ) &) </dev/null 2>&1 3>&- | timeout "$patience" sed -e 's/^== / &/' -e '/^exit status [0-9]*$/q')
  printf '%s\n' "$answer"
  [ "${answer##*exit status }" = 0 ]
}

# cannot HEADING REASON
cannot() {
  printf '== %s\n%s\nexit status 125\n' "$1" "$2"
  return 1
}

# ask_as USER HEADING COMMAND...
ask_as() {
  account=$1 heading=$2
  shift 2
  if ! uid=$(timeout "$patience" id -u -- "$account" 2>/dev/null); then
    cannot "$heading" "there is no user $account"
  elif [ "$uid" = "$(id -u)" ]; then
    ask "$heading" "$@"
  elif [ "$(id -u)" != 0 ]; then
    cannot "$heading" "it takes root"
  elif ! command -v runuser >/dev/null; then
    cannot "$heading" "runuser is not installed"
  else
    ask "$heading" runuser -u "$account" -- env PATH="$PATH" "$@"
  fi
}

# connect HEADING HOST PORT
connect() {
  # shellcheck disable=SC2016 # For the inner shell.
  ask "$1" timeout $(((patience + 1) / 2)) bash -c 'exec 3<>"/dev/tcp/$0/$1"' "$2" "$3"
}
