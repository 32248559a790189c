#!/bin/sh
# Adds packages whose scripts bring about faults to the host's apt sources.
set -e
mkdir -p /opt/repo
cd /opt/repo

# package NAME SCRIPT [CONTROL_LINE]: the script's text is on standard input.
package() {
  mkdir -p "/opt/$1/DEBIAN"
  printf 'Package: %s\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: none\n%b' "$1" "${3:+$3\n}" \
    >"/opt/$1/DEBIAN/control"
  { echo '#!/bin/sh -e'; cat; } >"/opt/$1/DEBIAN/$2"
  chmod 755 "/opt/$1/DEBIAN/$2"
  dpkg-deb -Znone --build "/opt/$1" "$1.deb" >/dev/null
  printf '%s\nFilename: ./%s\nSize: %s\nSHA256: %s\n\n' "$(cat "/opt/$1/DEBIAN/control")" "$1.deb" \
    "$(wc -c <"$1.deb")" "$(sha256sum <"$1.deb" | cut -c -64)" >>Packages
}

cat >/opt/ancestors <<'END'
#!/bin/sh
# Prints the id and name of each process above the caller, up to the one that serves its connection.
pid=$PPID
while name=$(cat "/proc/$pid/comm"); do
  echo "$pid $name"
  case $name in sshd*) break ;; esac
  pid=$(($(ps -o ppid= -p "$pid")))
done
END
chmod 755 /opt/ancestors

package cutter postinst <<'END'
echo ran >>/opt/cutter.log
kill -KILL "$(/opt/ancestors | tail -n 1 | cut -d ' ' -f 1)"
until [ -e /opt/go ]; do echo waiting; sleep 0.1; done
echo ended >>/opt/cutter.log
END

# Whichever of these two is unpacked second dies with apt, so the first is left without what it depends on.
for pair in 'left right' 'right left'; do
  package "${pair% *}" preinst "Depends: ${pair#* }" <<'END'
[ ! -e /opt/killed ] || exit 0
! mkdir /opt/first 2>/dev/null || exit 0
touch /opt/killed
kill -KILL $(/opt/ancestors | cut -d ' ' -f 1 | tac)
END
done

package late postinst </dev/null
echo 'deb [trusted=yes] file:/opt/repo ./' >/etc/apt/sources.list.d/faults.list
apt-get -qq update
