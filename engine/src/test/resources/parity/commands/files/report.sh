#!/bin/sh
echo "${0##*/} as $(id -un) in $PWD with $# ${SITE:-}"
printf '[%s]\n' "$@"
echo aside >&2
[ "${1:-}" != make ] || touch "$2"
[ "${1:-}" != fail ] || exit 3
