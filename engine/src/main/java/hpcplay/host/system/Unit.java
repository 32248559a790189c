package hpcplay.host.system;

import java.util.Map;
import java.util.TreeMap;

/** A systemd unit, as the properties of {@code systemctl show}. */
public record Unit(Map<String, String> properties) {
    public static final String LOAD_STATE = "LoadState";
    public static final String ACTIVE_STATE = "ActiveState";
    public static final String SUB_STATE = "SubState";
    public static final String FILE_STATE = "UnitFileState";

    public String property(String name) {
        return properties.getOrDefault(name, "");
    }

    public Unit with(String name, String value) {
        Map<String, String> altered = new TreeMap<>(properties);
        altered.put(name, value);
        return new Unit(altered);
    }

    public boolean exists() {
        return !property(LOAD_STATE).equals("not-found");
    }

    public boolean masked() {
        return property(LOAD_STATE).equals("masked") || property(FILE_STATE).startsWith("masked");
    }

    public boolean stopped() {
        return property(ACTIVE_STATE).matches("inactive|failed");
    }

    /** One that waits to be restarted after a crash is neither running nor stopped. */
    public boolean running() {
        return !stopped()
                && !property(ACTIVE_STATE).equals("deactivating")
                && !property(SUB_STATE).startsWith("auto-restart");
    }

    public boolean enabled() {
        return property(FILE_STATE).equals("enabled");
    }

    /** Whether {@code systemctl enable} and {@code disable} have nothing to work on. */
    public boolean fixed() {
        return property(FILE_STATE).matches("static|generated|transient");
    }
}
