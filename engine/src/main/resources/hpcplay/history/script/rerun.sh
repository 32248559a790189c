#!/bin/sh
#   rerun.sh [FLAGS]             the same playbook, with further flags such as --dry-run
#   rerun.sh PLAYBOOK [FLAGS]    another playbook, with the same inventory, variables and flags
#
# It reads the run's own files while they are unchanged, and otherwise the copies in 'inputs'.
# HPCPLAY_INPUTS=current takes the files as they are today. HPCPLAY names another hpcplay.
# shellcheck disable=SC1003,SC1112,SC2016,SC2034,SC2088,SC2317,SC2329

say() { printf 'rerun.sh: %s\n' "$1" >&2; }
stop() { say "$1"; exit 1; }
absolute() { case $1 in /*) printf %s "$1" ;; *) printf %s "$PWD/$1" ;; esac; }
copies=$(absolute "$(dirname -- "$0")")/inputs
root='' altered='' lacking='' jar=''

run_hpcplay() { if [ -n "$jar" ]; then "$program" -jar "$jar" "$@"; else "$program" "$@"; fi; }

# find_hpcplay VERSION PROGRAM [-jar JAR]
find_hpcplay() {
  if [ -n "${HPCPLAY:-}" ]; then program=$HPCPLAY
  elif [ -x "$2" ] && [ -e "${4:-/}" ]; then program=$2 jar=${4:-}
  else program=hpcplay
  fi
  version=$(run_hpcplay --version) || stop 'cannot run hpcplay; put it on PATH, or name it in HPCPLAY'
  [ "${version% (commit *}" = "hpcplay $1" ] || say "the run was made by hpcplay $1, and this is $version"
}

# input CHECKSUM|@TIME PATH
input() {
  [ -e "$copies$2" ] || lacking="$lacking
  $copies$2"
  [ -f "$2" ] && { [ "$(stat -Lc @%Y -- "$2")" = "$1" ] || [ "$(sha1sum <"$2")" = "$1  -" ]; } && return
  altered="$altered
  $2"
}

# choose_inputs STATE_FOLDER
choose_inputs() {
  if [ -d "$1" ]; then export HPCPLAY_STATE="${HPCPLAY_STATE:-$1}"; fi
  if [ -z "$altered" ] || [ "${HPCPLAY_INPUTS:-}" = current ]; then return; fi
  say "these have changed or gone since the run, so its copies are used (or set HPCPLAY_INPUTS=current):$altered"
  [ -z "$lacking" ] || stop "first put these in place; they were not copied, being secret or very large:$lacking"
  root=$copies
}

require_variables() {
  for argument; do case $argument in -e* | --extra-vars*) return ;; esac; done
  stop 'the run had -e variables that were not stored, because they may be secret; pass them again'
}
