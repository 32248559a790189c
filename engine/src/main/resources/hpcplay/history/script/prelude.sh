#!/bin/sh
#
# The playbook's text is data here, however much it looks like shell, and each step has a subshell of its own.
# shellcheck disable=SC1003,SC1010,SC1111,SC1112,SC2016,SC2030,SC2031,SC2034,SC2088,SC2209,SC2233,SC2317,SC2329

say() { printf '%s: %s\n' "${0##*/}" "$1" >&2; }
stop() { say "$1"; exit 1; }
cannot() { stop "stopped at the task '$task': $1"; }
failed() { cannot 'it failed'; }

# begin RUN ARGUMENTS...
begin() {
  task='' step=0 attempt=0 any_host=''
  PATH=$PATH:/usr/local/sbin:/usr/sbin:/sbin
  supplied=${HPCPLAY_SECRETS:-$(dirname -- "$0")/secrets}
  case $supplied in /*) ;; *) supplied=$PWD/$supplied ;; esac
  progress=${XDG_STATE_HOME:-${HOME:-/root}/.local/state}/hpcplay/scripts/$1
  shift
  for argument; do
    [ "$argument" = --any-host ] || stop 'the only option is --any-host'
    any_host=yes
  done
}

require_host() {
  progress=$progress.$1.$(uname -n)
  [ -n "$any_host" ] || [ "$(uname -n)" = "$1" ] ||
    stop "this is the script for $1, not for $(uname -n); --any-host runs it all the same"
}

require_user() {
  [ "$(id -u)" = 0 ] || [ "$(id -un)" = "$1" ] || stop 'run this as root'
}

require_files() {
  lacking=''
  for name; do [ -r "$supplied/$name" ] || lacking="$lacking $name"; done
  [ -z "$lacking" ] || stop "nothing was changed. Put these files into $supplied (see the top of this script):$lacking"
}

work_in() {
  cd -- "$1" 2>/dev/null || cd / || exit
  umask "$2"
}

export_supplied() { value=$(cat "$supplied/$2") && export "$1=$value"; }

as_user() {
  if [ "$(id -un)" = "$1" ]; then sh -c "${routines:-}
$2"; else runuser -u "$1" -- sh -c "${routines:-}
$2"; fi
}

# A step that cannot test for its own effect, such as a restart, is due until the script has got past it,
# and again after any earlier step had work to do.
pending() { ! { read -r reached <"$progress"; } 2>/dev/null || [ "$reached" -lt "$step" ]; }
note() { (umask 077 && mkdir -p -- "${progress%/*}" && echo "$step" >"$1") || stop "cannot write $1"; }
made() { note "$progress"; say "changed: $task"; }
reboot_is_due() { [ ! -e "$progress.reboot-$step" ] && note "$progress.reboot-$step"; }
await_reboot() { stop 'the host reboots now; run this script again afterwards'; }

retry() { [ $((attempt += 1)) -le "$1" ] || failed; sleep "$2"; }

# found_at PATH [follow]: prints 'file SHA1', 'link TARGET', 'directory' or 'absent'.
found_at() {
  if [ $# = 1 ] && [ -L "$1" ]; then printf 'link %s' "$(readlink -- "$1")"
  elif [ -f "$1" ]; then sum=$(sha1sum <"$1") && printf 'file %s' "${sum%% *}"
  elif [ -e "$1" ]; then LC_ALL=C stat -c %F -- "$1" | sed 's/fifo/named pipe/; s/special file/device/'
  else printf absent
  fi
}

# is_due PATH RESULT START LATER...: whether the path is as the step found it, and not yet as this or a later step
# left it. Anything else stops the script.
is_due() {
  subject=$1 found=$(found_at "$1")
  case $found in "$2" | "$2 "*) return 1 ;; "$3" | "$3 "*) return 0 ;; esac
  shift 3
  for later; do case $found in "$later" | "$later "*) return 1 ;; esac; done
  ! grep -qsxF "$(sign "$subject")" "$progress.left" || return 1
  cannot "$subject is neither as the run found it nor as it left it, so it is not touched"
}

# remember PATH...: a command may have altered these since they were written, which a second run must not mind.
sign() { printf '%s %s' "$1" "$(found_at "$1")" | sha1sum; }
remember() { note "$progress.left" && for subject; do sign "$subject"; done >>"$progress.left"; }

# differs PATH KIND OWNER GROUP MODE
differs() {
  case $(found_at "$1") in "$2" | "$2 "*) ;; *) cannot "$1 is not a $2" ;; esac
  for format in %U:%G %u:%G %U:%g %u:%g; do
    [ "$(stat -c "$format %04a" -- "$1")" != "$3:$4 $5" ] || return 1
  done
}
