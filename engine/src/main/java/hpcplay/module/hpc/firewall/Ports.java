package hpcplay.module.hpc.firewall;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A range of TCP or UDP ports, or all traffic. */
record Ports(String protocol, int first, int last) {
    static final Ports ALL = new Ports("all", 0, 0);
    static final String FORMS = "a port such as 443, 53/udp or 8000-8100/tcp, or 'all'";

    private static final int HIGHEST = 65535;
    private static final Pattern WRITTEN = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?(?:/(tcp|udp))?");

    static Optional<Ports> parse(String text) {
        String plain = text.strip().toLowerCase(Locale.ROOT);
        if (plain.equals("all")) return Optional.of(ALL);
        Matcher parts = WRITTEN.matcher(plain);
        if (!parts.matches()) return Optional.empty();
        int first = Integer.parseInt(parts.group(1));
        int last = parts.group(2) == null ? first : Integer.parseInt(parts.group(2));
        return Optional.of(new Ports(Objects.requireNonNullElse(parts.group(3), "tcp"), first, last))
                .filter(ports -> first >= 1 && first <= last && last <= HIGHEST);
    }

    String range(String separator) {
        return first == last ? Integer.toString(first) : first + separator + last;
    }
}
