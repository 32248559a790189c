package hpcplay.module.packaging;

import hpcplay.host.Change;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.Download;
import hpcplay.module.api.Context;
import hpcplay.module.api.TaskEnvironment;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A personal package archive on Launchpad, written {@code ppa:owner/name}. */
record Ppa(String owner, String name) {
    private static final Pattern FORM = Pattern.compile("ppa:(\\w[\\w.+-]*)(?:/(\\w[\\w.+-]*))?");
    private static final Pattern FINGERPRINT = Pattern.compile("\"signing_key_fingerprint\":\\s*\"(\\p{XDigit}{40})\"");

    static Optional<Ppa> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new Ppa(parts.group(1), Objects.requireNonNullElse(parts.group(2), "ppa")))
                : Optional.empty();
    }

    String source(String codename) {
        return "deb https://ppa.launchpadcontent.net/%s/%s/ubuntu %s main".formatted(owner, name, codename);
    }

    /** The changes that make apt trust the key that Launchpad names for it. */
    List<Change> trust(boolean validated, Context context) {
        Host web = new TaskEnvironment(context);
        String about = "https://api.launchpad.net/1.0/~%s/+archive/%s".formatted(owner, name);
        Matcher named = FINGERPRINT.matcher(web.observe(new Download(about, validated)));
        if (!named.find()) throw new HostFailure("Launchpad has no signing key for ppa:" + owner + "/" + name);
        String fingerprint = named.group(1).toUpperCase(Locale.ROOT);
        AptKeyrings keyrings = new AptKeyrings(Optional.empty(), context.host());
        if (keyrings.trusts(fingerprint)) return List.of();
        return keyrings.adding(new KeyServer("hkps://keyserver.ubuntu.com").fetch(fingerprint, validated, web));
    }
}
