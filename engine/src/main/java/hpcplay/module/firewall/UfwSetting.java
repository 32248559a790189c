package hpcplay.module.firewall;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** One of ufw's settings, in the word that its command takes for it. */
record UfwSetting(String name) implements Observation<String> {
    /** "enable" or "disable". It is enabled if it runs now and will after a reboot. */
    static final UfwSetting STATE = new UfwSetting("state");

    static final UfwSetting LOGGING = new UfwSetting("logging");

    private static final Map<String, String> VARIABLES = Map.of(
            "logging", "LOGLEVEL",
            "incoming", "DEFAULT_INPUT_POLICY",
            "outgoing", "DEFAULT_OUTPUT_POLICY",
            "routed", "DEFAULT_FORWARD_POLICY");

    @Override
    public Shell script() {
        return equals(STATE)
                ? Shell.script("LC_ALL=C ufw status && grep -i ^ENABLED= /etc/ufw/ufw.conf")
                : Shell.of("grep", "-h", "^" + VARIABLES.get(name) + "=", "/etc/default/ufw", "/etc/ufw/ufw.conf");
    }

    @Override
    public String parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot read ufw's settings: " + reply.complaint());
        String said = reply.stdout().strip().toLowerCase(Locale.ROOT);
        String value = said.substring(said.lastIndexOf('=') + 1).replaceAll("[\"']", "");
        if (!equals(STATE)) return value.replace("accept", "allow").replace("drop", "deny");
        boolean running = said.startsWith("status: active");
        if (running != value.equals("yes")) return running ? "running, but not at boot" : "stopped, but on at boot";
        return running ? "enable" : "disable";
    }

    /** The change to that value, if it has another. */
    Optional<Command> change(String wanted, Host host) {
        String old = host.observe(this);
        if (old.equals(wanted)) return Optional.empty();
        Command command = Command.of(Command.Kind.BOUNDED, setTo(wanted))
                .causing(this, wanted)
                .described("ufw", equals(STATE) ? wanted : name + " " + old + " -> " + wanted);
        return Optional.of(
                old.matches("[a-z]+") ? command.undoneBy(setTo(old), "set " + name + " to " + old) : command);
    }

    private Shell setTo(String value) {
        if (equals(STATE)) return Shell.of("ufw", "--force", value);
        return equals(LOGGING) ? Shell.of("ufw", "logging", value) : Shell.of("ufw", "default", value, name);
    }
}
