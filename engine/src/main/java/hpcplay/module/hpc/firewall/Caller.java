package hpcplay.module.hpc.firewall;

import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The SSH connection that hpcplay came by, as sshd saw it. */
record Caller(String address, String ownAddress, int port) {
    static final Parameter<String> CONNECTION = Parameter.text(
                    "connection", "The value of SSH_CONNECTION; empty for the local connection.")
            .orElse("");

    private static final Pattern FIELDS = Pattern.compile("(\\S+) \\d+ (\\S+) (\\d{1,5})");

    static Optional<Caller> of(Arguments arguments) {
        Matcher fields = FIELDS.matcher(arguments.get(CONNECTION).strip());
        return fields.matches()
                ? Optional.of(new Caller(fields.group(1), fields.group(2), Integer.parseInt(fields.group(3))))
                : Optional.empty();
    }

    /** The host is its own jump host, so the way in from outside is that of the jump. */
    boolean isTheHostItself() {
        return address.equals(ownAddress) || address.startsWith("127.");
    }
}
