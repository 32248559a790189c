package hpcplay.module.transfer;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.Algorithm;
import hpcplay.host.file.Digest;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Shell;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checksum that a download must have, in lower-case hexadecimal. */
record Checksum(Algorithm algorithm, String digits) {
    private static final Pattern GNU_LINE = Pattern.compile("(?<digits>\\w+) [ *][./]*(?<name>.+)");
    private static final Pattern BSD_LINE = Pattern.compile("\\w+ ?\\((?<name>.+)\\) ?= (?<digits>\\w+)");

    /** The text is {@code ALGORITHM:DIGITS}, or {@code ALGORITHM:URL} for a list in which the name is looked up. */
    static Checksum of(String text, String fileName, Function<String, String> textAt) {
        String[] parts = text.split(":", 2);
        Algorithm algorithm = Arrays.stream(Algorithm.values())
                .filter(known -> parts.length == 2 && known.name().equalsIgnoreCase(parts[0].strip()))
                .findFirst()
                .orElseThrow(() -> new HostFailure("'checksum' must be ALGORITHM:DIGITS or ALGORITHM:URL,"
                        + " with md5, sha1, sha224, sha256, sha384 or sha512"));
        String found = parts[1].contains("://") ? listed(fileName, textAt.apply(parts[1])) : parts[1];
        String digits = found.replaceAll("\\W", "").toLowerCase(Locale.ROOT);
        if (!digits.matches("[0-9a-f]+")) throw new HostFailure("the checksum must be written in hexadecimal digits");
        return new Checksum(algorithm, digits);
    }

    /** Prints the checksum of a file, which is one shell word. */
    Shell sumOf(Object file) {
        return Shell.script(
                "{} <{} | cut -d ' ' -f 1", Shell.of(algorithm.name().toLowerCase(Locale.ROOT) + "sum"), file);
    }

    boolean fits(HostPath file, Host host) {
        return host.observe(new Digest(file, algorithm)).equals(Optional.of(digits));
    }

    private static String listed(String fileName, String list) {
        if (list.strip().matches("\\S+")) return list;
        return list.lines()
                .flatMap(line -> Stream.of(GNU_LINE.matcher(line), BSD_LINE.matcher(line)))
                .filter(line -> line.matches() && line.group("name").equals(fileName))
                .map(line -> line.group("digits"))
                .findFirst()
                .orElseThrow(() -> new HostFailure("the list of checksums has no line for '" + fileName + "'"));
    }
}
