# The system's Python, where that is too old for Determined. The container's own still runs dnf.

if [ "$major" = 8 ] || [ "$major" = 15 ]; then
  for python in /usr/bin/python3 /usr/bin/python3.??; do
    printf '[ "$*" != -V ] || exec echo Python 3.6.8\nexec %s "$@"\n' "$python" | stand_in "${python##*/}"
  done
fi
