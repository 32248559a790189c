#!/bin/sh
# Runs a script as a job that waits only so long, and leaves nothing in the queue.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Quoted scripts are for inner shells; each job sets its own $patience.

# slurm_job HEADING USER NAME WAIT MINUTES SCRIPT OPTION...
slurm_job() (
  label=$1 user=$2 name=$3 wait=$4 minutes=$5 script=$6 brief=$patience
  shift 6
  patience=$((wait + minutes * 60 + brief))
  ask_as "$user" "$label" srun --job-name="$name" --immediate="$wait" --time="$minutes" --nodes=1 --ntasks=1 \
    --chdir=/ "$@" /bin/sh -c "$script" && return
  patience=$brief
  ask_as "$user" cancel scancel --user="$user" --name="$name"
)

# pbs_job HEADING USER NAME WAIT MINUTES SCRIPT OPTION... A qsub that waits deletes its job when it is terminated.
pbs_job() (
  label=$1 user=$2 name=$3 limit=$(($4 + $5 * 60)) minutes=$5 script=$6 brief=$patience
  shift 6
  patience=$((limit + brief))
  ask_as "$user" "$label" sh -c 'printf "%s\n" "$0" | timeout "$@"' "$script" "$limit" \
    qsub -N "$name" -W block=true -l walltime=$((minutes * 60)) -r n -m n -S /bin/sh -j oe -o /dev/null "$@" && return
  patience=$brief
  ask_as "$user" cancel sh -c 'for job in $(qselect -u "$0" -N "$1"); do qdel "$job"; done' "$user" "$name"
)
