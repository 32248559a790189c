#!/bin/sh
# What the admin node holds out for the workers to find: a file in each shared folder, and a listener on each port.
# Each goes by itself at the end of its lifetime, in case hpcplay never comes back for it.
# shellcheck disable=SC2016 # Quoted scripts are for inner programs.

# mark USER FOLDER FILE SECONDS
mark() {
  set -- "$1" "$2" sh -c '
    [ -d "$0" ] || { echo "there is no such folder"; exit 3; }
    umask 022; set -C
    echo "$1" >"$0/$1" || exit 1
    setsid sh -c "$3" "$0/$1" "$2" </dev/null >/dev/null 2>&1 &' "$2" "$3" "$4" '
    trap "rm -f -- \"\$0\"" EXIT; trap exit HUP INT TERM
    for _ in $(seq "$1"); do [ -e "$0" ] || exit; sleep 1; done'
  owner=$1 folder=$2
  shift 2
  ask_as "$owner" "mark $folder" "$@" || ask "other mark $folder" "$@"
}

# unmark USER FOLDER FILE fails if the file has gone already.
unmark() {
  ask_as "$1" "unmark $2" rm -- "$2/$3" || ask "unmark $2" rm -- "$2/$3"
}

# listen PORT TOKEN SECONDS prints the listener's process id, or "taken". It takes connections and reads nothing.
listen() {
  if command -v python3 >/dev/null; then
    ask "listen $1" python3 -I -c '
import errno, os, signal, socket, sys
door = socket.socket()
door.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
try:
    door.bind(("", int(sys.argv[1])))
except OSError as failure:
    print("taken" if failure.errno == errno.EADDRINUSE else failure)
    sys.exit(failure.errno != errno.EADDRINUSE)
door.listen(1024)
child = os.fork()
if child:
    print(child)
    sys.exit()
os.setsid()
os.closerange(0, 3)
signal.alarm(int(sys.argv[3]))
while True:
    door.accept()[0].close()' "$@"
  elif command -v perl >/dev/null; then
    ask "listen $1" perl -MIO::Socket::INET -MPOSIX -e '
      my $door = IO::Socket::INET->new(LocalPort => $ARGV[0], Listen => 1024, ReuseAddr => 1);
      if (!$door) { $! == EADDRINUSE or die "$!\n"; print "taken\n"; exit }
      if (my $child = fork // die "$!\n") { print "$child\n"; exit }
      setsid; POSIX::close($_) for 0 .. 2; alarm $ARGV[2];
      $door->accept while 1' "$@"
  else
    cannot "listen $1" 'a listener takes python3 or perl'
  fi
}

# unlisten PORT PID TOKEN fails if the listener has gone already. The token shows that the process is still ours.
unlisten() {
  ask "unlisten $1" sh -c 'grep -qs "$1" "/proc/$0/cmdline" && kill "$0" || exit
    while grep -qs "$1" "/proc/$0/cmdline"; do sleep 0.1; done' "$2" "$3"
}
