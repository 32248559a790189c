#!/usr/bin/env bash
# How lab/bench times commands and prints its table. The samples and logs are files in $work.
missed=0

# timed NAME COMMAND...: adds a sample of its time and peak memory.
timed() {
  local name=${work:?}/$1
  shift
  # Ansible refuses a standard stream that does not block, which a pipe rules out.
  /usr/bin/time -a -o "$name.samples" -f '%e %M' "$@" </dev/null 2>&1 | cat >"$name.log" ||
    { tail -n 40 "$name.log" >&2; return 1; }
}

# seconds NAME: the median.
seconds() {
  sort -n "$work/$1.samples" | awk '{ time[NR] = $1 } END { print time[int((NR + 1) / 2)] }'
}

# megabytes NAME: the most.
megabytes() {
  awk '$2 > most { most = $2 } END { printf "%d\n", most / 1024 }' "$work/$1.samples"
}

same_recap() {
  diff <(grep ' : ok=' "$work/$1.log") <(grep ' : ok=' "$work/$2.log") >&2 ||
    { echo "bench: the recaps differ" >&2; return 1; }
}

heading() {
  printf '%-56s %9s %9s %9s %9s\n' measure hpcplay against figure required
}

# row LABEL OURS THEIRS FIGURE UNIT RELATION BOUND: a figure without a bound is only shown.
row() {
  local mark=''
  if [[ -n $7 ]] && ! awk "BEGIN { exit !($4 $6 $7) }"; then
    mark=' MISSED'
    missed=$((missed + 1))
  fi
  printf '%-56s %9s %9s %9s %9s%s\n' "$1" "$2" "$3" "$4$5" "${7:+$6 $7}" "$mark"
}

# faster LABEL OURS THEIRS BOUND
faster() {
  local ours theirs
  ours=$(seconds "$2") theirs=$(seconds "$3")
  row "$1" "$ours s" "$theirs s" "$(awk "BEGIN { printf \"%.1f\", $theirs / $ours }")" x '>=' "$4"
}

# within LABEL OURS THEIRS BOUND [OUR_HOSTS THEIR_HOSTS]
within() {
  local ours theirs
  ours=$(seconds "$2") theirs=$(seconds "$3")
  row "$1" "$ours s" "$theirs s" "$(awk "BEGIN { printf \"%.2f\", $ours / ${5:-1} / ($theirs / ${6:-1}) }")" x '<=' "$4"
}

# at_most LABEL FIGURE UNIT BOUND
at_most() {
  row "$1" '' '' "$2" "${3:+ $3}" '<=' "$4"
}

verdict() {
  ((missed == 0)) || { echo "bench: $missed of the required figures were missed" >&2; return 1; }
}
