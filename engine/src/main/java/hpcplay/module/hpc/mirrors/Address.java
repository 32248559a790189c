package hpcplay.module.hpc.mirrors;

import hpcplay.host.HostFailure;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL that can stand as it is in the files of apt, dnf, zypper, Podman and the shell. */
record Address(String scheme, String host, String port, String path) {
    // A '$' is for dnf's and zypper's $basearch and $releasever.
    private static final Pattern FORM =
            Pattern.compile("(?:([a-z]+):(?://|(?=/)))?([A-Za-z0-9][\\w.-]*|)(:\\d{1,5}|)(/[\\w./~+%$-]*|)");

    /** The schemes hold an empty text if the URL may have none. */
    static Address read(String variable, String text, List<String> schemes, String example) {
        if (text.contains("@")) {
            throw new HostFailure(variable + " cannot hold a name and password, because every user can read the"
                    + " files that it goes into; have the server admit the nodes by their addresses");
        }
        Matcher parts = FORM.matcher(text);
        if (parts.matches()) {
            String scheme = parts.group(1) == null ? "" : parts.group(1);
            Address address = new Address(scheme, parts.group(2), parts.group(3), parts.group(4));
            boolean local = scheme.equals("file");
            if (schemes.contains(scheme) && local == address.host.isEmpty() && !(local && address.path.isEmpty())) {
                return address;
            }
        }
        throw new HostFailure("%s must be like %s, not '%s'".formatted(variable, example, text));
    }

    String url() {
        return scheme + "://" + location();
    }

    String location() {
        return host + port + path.replaceFirst("(?<=.)/+$|^/$", "");
    }
}
