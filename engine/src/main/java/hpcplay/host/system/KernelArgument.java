package hpcplay.host.system;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One {@code name} or {@code name=value} of a kernel command line, without its quoting. */
public record KernelArgument(String name, Optional<String> value) {
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"'\\\\]++|\\\\.|\"[^\"]*+\"|'[^']*+'|\\S)++");
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./!()\\[\\]^~-]*");

    /** Splits a command line, as the kernel shows it or as GRUB's configuration holds it. */
    public static List<KernelArgument> parseAll(String commandLine) {
        return WORD.matcher(commandLine)
                .results()
                .map(word -> parse(word.group().replaceAll("[\"'\\\\]", "")))
                .toList();
    }

    public static KernelArgument parse(String unquoted) {
        String[] pair = unquoted.split("=", 2);
        return new KernelArgument(pair[0], pair.length == 2 ? Optional.of(pair[1]) : Optional.empty());
    }

    /** Whether this is the other argument, or its bare name. */
    public boolean covers(KernelArgument other) {
        return value.isEmpty() ? name.equals(other.name) : equals(other);
    }

    public KernelArgument bareName() {
        return new KernelArgument(name, Optional.empty());
    }

    /** As GRUB's configuration must hold it, which is a language much like the shell's. */
    public String quoted() {
        String text = value.orElse("");
        return NEEDS_NO_QUOTES.matcher(text).matches() ? toString() : name + "=\"" + text.replace("$", "\\$") + "\"";
    }

    @Override
    public String toString() {
        return name + value.map(text -> "=" + text).orElse("");
    }
}
