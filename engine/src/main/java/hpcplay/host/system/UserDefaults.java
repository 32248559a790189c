package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.Mode;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What {@code useradd} gives a new account if it is not told otherwise. */
public record UserDefaults() implements Observation<UserDefaults.Settings> {
    private static final Pattern SETTING = Pattern.compile("(?m)^([A-Z_]+)[= \\t]+(\\S+)");

    /** With {@code ownGroup}, each account gets a group of its own name. */
    public record Settings(String homeBase, String shell, String skeleton, Mode homeMode, boolean ownGroup) {}

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        return Shell.script(
                "useradd -D && { grep -shE '^(HOME_MODE|UMASK|USERGROUPS_ENAB)' /usr/etc/login.defs /etc/login.defs; :; }");
    }

    @Override
    public Settings parse(Reply reply) {
        if (!reply.succeeded()) throw HostFailure.missing("cannot run useradd: " + reply.complaint());
        Map<String, String> settings = new HashMap<>();
        SETTING.matcher(reply.stdout()).results().forEach(line -> settings.put(line.group(1), line.group(2)));
        int umask = octal(settings, "UMASK").orElse(022);
        return new Settings(
                settings.getOrDefault("HOME", "/home"),
                settings.getOrDefault("SHELL", ""),
                settings.getOrDefault("SKEL", "/etc/skel"),
                new Mode(octal(settings, "HOME_MODE").orElse(0777 & ~umask)),
                settings.getOrDefault("USERGROUPS_ENAB", "no").equalsIgnoreCase("yes"));
    }

    private static Optional<Integer> octal(Map<String, String> settings, String name) {
        return Optional.ofNullable(settings.get(name))
                .filter(digits -> digits.matches("[0-7]{1,5}"))
                .map(digits -> Integer.parseInt(digits, 8));
    }
}
