package hpcplay.host.file;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.system.UserEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An absolute path on a host. It keeps {@code ..}, whose meaning depends on the host's links. */
public record HostPath(List<String> names) implements Comparable<HostPath> {
    public static final HostPath ROOT = new HostPath(List.of());
    private static final Pattern VARIABLE = Pattern.compile("\\$(?:([A-Za-z_]\\w*)|\\{([A-Za-z_]\\w*)})");

    public static HostPath of(String absolute) {
        return ROOT.resolve(absolute);
    }

    /** A path as a task gives it. A relative one starts at the folder in which the host runs commands. */
    public static HostPath written(String text, Host host) {
        if (text.isEmpty()) throw new HostFailure("a path cannot be empty");
        String expanded = expand(text, host);
        if (expanded.startsWith("/")) return of(expanded);
        return of(host.observe(new HostVariable("PWD")).orElseThrow()).resolve(expanded);
    }

    /** Fills in {@code ~}, {@code ~user} and those variables, such as {@code $HOME}, that the host has. */
    public static String expand(String text, Host host) {
        if (text.indexOf('\0') >= 0) throw new HostFailure("a path cannot hold a NUL byte");
        String expanded = VARIABLE.matcher(text).replaceAll(variable -> {
            String name = variable.group(variable.group(1) == null ? 2 : 1);
            return Matcher.quoteReplacement(host.observe(new HostVariable(name)).orElse(variable.group()));
        });
        if (!expanded.startsWith("~")) return expanded;
        int slash = (expanded + "/").indexOf('/');
        return home(expanded.substring(1, slash), host) + expanded.substring(slash);
    }

    private static String home(String user, Host host) {
        if (user.isEmpty()) {
            return host.observe(new HostVariable("HOME"))
                    .orElseThrow(() -> new HostFailure("cannot expand '~': the host does not set HOME"));
        }
        return host.observe(new UserEntry(user))
                .orElseThrow(() -> HostFailure.missing("cannot expand '~" + user + "': there is no such user"))
                .home();
    }

    /** The other path if it is absolute, else that path below this one. */
    public HostPath resolve(String other) {
        List<String> joined = new ArrayList<>(other.startsWith("/") ? List.of() : names);
        for (String name : other.split("/", -1)) {
            if (!name.isEmpty() && !name.equals(".")) joined.add(name);
        }
        return new HostPath(List.copyOf(joined));
    }

    /** The root is its own parent. */
    public HostPath parent() {
        return prefix(Math.max(0, depth() - 1));
    }

    public HostPath prefix(int depth) {
        return new HostPath(names.subList(0, depth));
    }

    public int depth() {
        return names.size();
    }

    public String name() {
        return names.isEmpty() ? "" : names.get(depth() - 1);
    }

    /** Whether this is the other path or lies below it. */
    public boolean isWithin(HostPath other) {
        return depth() >= other.depth() && prefix(other.depth()).equals(other);
    }

    public String relativeTo(HostPath ancestor) {
        return String.join("/", names.subList(ancestor.depth(), depth()));
    }

    @Override
    public int compareTo(HostPath other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public String toString() {
        return "/" + String.join("/", names);
    }
}
