package hpcplay.module.settings;

import hpcplay.module.file.Lines;
import hpcplay.transport.KnownHostsFile;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a known_hosts file. Its marker, such as {@code @revoked}, is empty for a host's own key. */
record HostKeyLine(String text, String marker, String hosts, String type, String data) {
    private static final Pattern FORM = Pattern.compile(
            "\\s*(?:(@\\S+)\\s+)?([^#@\\s]\\S*)\\s+((?:ssh|ecdsa|sk|rsa)-\\S+)\\s+(\\S+).*", Pattern.DOTALL);

    /** Empty for a comment, and for a line that is no key. */
    static Optional<HostKeyLine> parse(String line) {
        Matcher parts = FORM.matcher(line);
        if (!parts.matches()) return Optional.empty();
        return Optional.of(new HostKeyLine(
                Lines.bare(line),
                Objects.toString(parts.group(1), ""),
                parts.group(2),
                parts.group(3),
                parts.group(4)));
    }

    boolean isFor(String name) {
        return KnownHostsFile.matches(hosts, name);
    }

    HostKeyLine hashedAs(String name) {
        String hash = KnownHostsFile.hash(name);
        int start = text.indexOf(hosts, text.indexOf(marker) + marker.length());
        String hashed = text.substring(0, start) + hash + text.substring(start + hosts.length());
        return new HostKeyLine(hashed, marker, hash, type, data);
    }

    /** Two hashes of one name differ by their salt. */
    boolean sameAs(HostKeyLine other, String name) {
        boolean sameHosts = hosts.equals(other.hosts) || (isHashOf(name) && other.isHashOf(name));
        return sameHosts && marker.equals(other.marker) && type.equals(other.type) && data.equals(other.data);
    }

    /** A host has one key of a type, but any number of authorities and revoked keys. */
    boolean displaces(HostKeyLine other, String name) {
        return marker.isEmpty()
                && other.marker.isEmpty()
                && type.equals(other.type)
                && isFor(name)
                && other.isFor(name);
    }

    private boolean isHashOf(String name) {
        return hosts.startsWith(KnownHostsFile.HASHED) && isFor(name);
    }
}
