#!/bin/sh
# A job that lists the GPUs from inside a container. Its arguments are the runtime and the image, which may be empty:
# the container is then made of the worker's own programs. PBS returns no output, so the exit status tells all:
# 0 a GPU was seen, 90 none was, 91 it could not be tried.
runtime=$1 image=$2
if [ -z "$runtime" ]; then
  for runtime in apptainer singularity podman enroot; do command -v $runtime >/dev/null && break; done
fi
[ "$runtime" != singularity ] || command -v singularity >/dev/null || runtime=apptainer

in_podman() {
  if grep -qsr nvidia.com/gpu /etc/cdi /run/cdi; then
    set -- --device nvidia.com/gpu=all
  else
    set -- --env NVIDIA_VISIBLE_DEVICES=all
  fi
  if [ -n "$image" ]; then
    podman run --rm --network host --entrypoint '' "$@" -- "$image" nvidia-smi -L
    return
  fi
  root=$(mktemp -d) || return
  for folder in /usr /bin /sbin /lib /lib64 /etc/alternatives; do
    if [ -L $folder ]; then
      cp -P $folder "$root"
    elif [ -d $folder ]; then
      set -- "$@" --volume "$folder:$folder:ro"
    fi
  done
  podman run --rm --network host --security-opt label=disable "$@" --rootfs "$root" nvidia-smi -L
  podman unshare rm -rf "$root" || rm -rf "$root"
}

case $runtime in
podman) seen=$(in_podman 2>&1) ;;
enroot)
  [ -n "$image" ] || { echo 'Enroot needs an image'; exit 91; }
  seen=$(enroot start --env NVIDIA_VISIBLE_DEVICES=all "$image" nvidia-smi -L 2>&1)
  ;;
*) seen=$("$runtime" exec --nv "${image:-/}" nvidia-smi -L 2>&1) ;;
esac
printf '%s\n' "$seen"
printf '%s\n' "$seen" | grep -q '^GPU [0-9]' || exit 90
