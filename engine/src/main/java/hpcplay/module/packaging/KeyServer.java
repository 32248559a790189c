package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Content;
import hpcplay.host.system.Download;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A server of OpenPGP keys, written as gpg takes it: a host, or a URL with hkp, hkps, http or https. */
record KeyServer(String address) {
    private static final Pattern FORM = Pattern.compile("(?:(hkps?|https?)://)?([\\w.-]+|\\[[\\w:]+])(:\\d+)?/?");

    /** Only keys that have the id, whatever else the server sends. */
    List<PgpKey> fetch(String id, boolean validated, Host host) {
        List<PgpKey> keys = PgpKey.allIn(Content.of(host.observe(new Download(url(id), validated)))).stream()
                .filter(key -> key.has(id))
                .toList();
        if (keys.isEmpty()) throw new HostFailure("the key server " + address + " has no key " + id);
        return keys;
    }

    String url(String id) {
        Matcher parts = FORM.matcher(address);
        if (!parts.matches())
            throw new HostFailure("'keyserver' must be a host, or a URL such as hkp://keyserver.ubuntu.com:80");
        String scheme = Objects.requireNonNullElse(parts.group(1), "hkp");
        String port = Objects.requireNonNullElse(parts.group(3), scheme.equals("hkp") ? ":11371" : "");
        return scheme.replace("hkp", "http") + "://" + parts.group(2) + port + "/pks/lookup?op=get&options=mr&search=0x"
                + id;
    }
}
