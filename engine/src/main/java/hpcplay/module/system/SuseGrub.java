package hpcplay.module.system;

import static java.util.stream.Collectors.joining;

import hpcplay.host.HostFailure;
import hpcplay.host.WriteFile;
import hpcplay.host.file.Content;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathState;
import hpcplay.host.system.KernelArgument;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** GRUB on SLES, which reads no further file. The values in /etc/default/grub stay plain text, as YaST needs them. */
final class SuseGrub extends GeneratedGrub {
    private static final HostPath SETTINGS = HostPath.of("/etc/default/grub");
    private static final String DEFAULT = "GRUB_CMDLINE_LINUX_DEFAULT";
    private static final Pattern START = Pattern.compile("\\s*(?:export +)?GRUB_CMDLINE_LINUX(?:_DEFAULT)?=");
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "(" + START.pattern() + ")(\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+'|[^\\s\"'\\\\]*+)(\\s*|\\s+#.*)");
    private static final Pattern WORD = Pattern.compile("(?:[^\\s\"']++|\"[^\"]*+\"|'[^']*+'|\\S)++");

    SuseGrub() {
        super(
                GrubSettings.SUSE,
                Shell.of(GrubSettings.SUSE.generator(), "-o", GrubSettings.SUSE.configuration()),
                SETTINGS);
    }

    @Override
    Edit edit(PathState found, KernelRequest request, List<KernelArgument> settings) {
        GrubRules rules = new GrubRules(List.of(), List.of()).with(request, settings);
        PathState file = found.followed();
        Content edited = Content.of(edited(file.readable().text(), rules));
        return new Edit(List.of(WriteFile.of(file, edited)), rules.appliedTo(settings));
    }

    @Override
    String whyUnmet() {
        return SETTINGS + " takes it from another variable or file; edit it there";
    }

    static String edited(String text, GrubRules rules) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        if (lines.stream().noneMatch(SuseGrub::setsDefault)) lines.add(DEFAULT + "=\"\"");
        List<KernelArgument> owed = rules.added();
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (!START.matcher(lines.get(i)).lookingAt()) continue;
            boolean takesThem = setsDefault(lines.get(i));
            lines.set(i, edited(lines.get(i), rules.dropped(), takesThem ? owed : List.of()));
            if (takesThem) owed = List.of();
        }
        return lines.stream().map(line -> line + "\n").collect(joining());
    }

    private static boolean setsDefault(String line) {
        return line.matches("\\s*(export +)?" + DEFAULT + "=.*");
    }

    private static String edited(String line, List<KernelArgument> dropped, List<KernelArgument> added) {
        Matcher parts = ASSIGNMENT.matcher(line);
        if (!parts.matches())
            throw new HostFailure("cannot edit this line of " + SETTINGS + "; make it one quoted value: " + line);
        String quote = parts.group(2).startsWith("'") ? "'" : "\"";
        String value = parts.group(2).replaceAll("^[\"']|[\"']$", "");
        List<String> words =
                WORD.matcher(value).results().map(MatchResult::group).toList();
        List<String> wanted = Stream.concat(
                        words.stream().filter(word -> !isAmong(dropped, word)),
                        added.stream()
                                .map(KernelArgument::quoted)
                                .map(word -> quote.equals("'") ? word : word.replaceAll("[\\\\\"$`]", "\\\\$0")))
                .toList();
        return wanted.equals(words) ? line : parts.group(1) + quote + String.join(" ", wanted) + quote + parts.group(3);
    }

    private static boolean isAmong(List<KernelArgument> rules, String word) {
        KernelArgument argument = KernelArgument.parse(word.replaceAll("[\"'\\\\]", ""));
        return rules.stream().anyMatch(rule -> rule.covers(argument));
    }
}
