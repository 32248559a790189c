package hpcplay.module.packaging;

import hpcplay.host.Observation;
import hpcplay.host.system.Download;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/** The package in a .deb file at a URL. dpkg-deb reads only the start, which ends the download. */
record DebDownload(Download download) implements Observation<DebianPackage> {
    /** Runs the command while the file is in {@code "$file"}. */
    Shell around(Shell command) {
        return Shell.script("""
                (
                folder=$(mktemp -d) || exit
                trap 'rm -rf "$folder"' EXIT
                file=$folder/package.deb
                {} || exit
                {}
                )""", download.into(Shell.script("\"$file\"")), command);
    }

    @Override
    public Shell script() {
        return Shell.script(
                "{} | LC_ALL=C dpkg-deb --show --showformat {} /dev/stdin", download.script(), DebFile.FORMAT);
    }

    @Override
    public DebianPackage parse(Reply reply) {
        return DebFile.read(reply, "the package at the URL");
    }
}
