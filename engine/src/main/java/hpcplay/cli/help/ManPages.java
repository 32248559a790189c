package hpcplay.cli.help;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A man page for the program, and one for each command. picocli's own generator would need Asciidoctor to build. */
public record ManPages(CommandSpec root, String version) {
    private static final String GENERAL = """
            .SH EXIT STATUS
            .TP
            0
            No host failed.
            .TP
            2
            A task failed.
            .TP
            3
            With \\-\\-detailed\\-exit\\-code: no host failed, and something changed or would.
            .TP
            4
            A host was unreachable, or a file has a mistake.
            .TP
            130
            The run was interrupted.
            .TP
            1
            Anything else.
            .SH ENVIRONMENT
            .TP
            HPCPLAY_OUTPUT
            The default of \\-\\-output.
            .TP
            HPCPLAY_STATE
            Where runs are recorded, in place of .hpcplay beside the playbook.
            .TP
            NO_COLOR, COLUMNS
            Turn colours off; set the width of the output.
            .TP
            ANSIBLE_*
            Ansible's settings, as in ansible.cfg.
            .SH FILES
            .TP
            /usr/share/doc/hpcplay
            The manual.
            .TP
            /usr/share/hpcplay
            Copies of the bundled roles and playbooks, to read and to start from.
            """;

    public Map<String, String> byName() {
        Map<String, String> pages = new TreeMap<>();
        pages.put(root.name(), page(root) + GENERAL + seeAlso(commands(root)));
        commands(root)
                .forEach(command -> pages.put(command.qualifiedName("-"), page(command) + seeAlso(List.of(root))));
        return pages;
    }

    static List<CommandSpec> commands(CommandSpec parent) {
        return parent.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .distinct()
                .toList();
    }

    private String page(CommandSpec command) {
        String name = command.qualifiedName("-");
        StringBuilder page =
                new StringBuilder(".TH %s 1 \"\" \"hpcplay %s\"\n".formatted(name.toUpperCase(Locale.ROOT), version));
        page.append(".SH NAME\n" + text(name + " - " + summary(command)));
        page.append(".SH SYNOPSIS\n.nf\n" + text(synopsis(command)) + ".fi\n");
        page.append(".SH OPTIONS\n" + arguments(command));
        if (!commands(command).isEmpty()) page.append(".SH COMMANDS\n");
        for (CommandSpec part : commands(command)) {
            page.append(entry(part.name(), summary(part)));
            // The actions of a command have no pages of their own.
            if (command != root) page.append(".RS\n" + arguments(part) + ".RE\n");
        }
        String notes =
                String.join(" ", command.usageMessage().footer()).formatted().strip();
        return notes.isEmpty() ? page.toString() : page + ".SH NOTES\n" + text(notes);
    }

    private static String synopsis(CommandSpec command) {
        String[] custom = command.usageMessage().customSynopsis();
        if (custom.length > 0) return Stream.of(custom).map(String::strip).collect(joining("\n"));
        String operands = command.positionalParameters().stream()
                .map(operand -> (operand.required() ? " %s" : " [%s]")
                        .formatted(operand.paramLabel() + (operand.isMultiValue() ? "..." : "")))
                .collect(joining());
        return command.qualifiedName() + (commands(command).isEmpty() ? "" : " COMMAND") + operands + " [OPTIONS]";
    }

    private static String arguments(CommandSpec command) {
        Stream<String> operands = command.positionalParameters().stream()
                .map(operand -> entry(operand.paramLabel(), description(operand)));
        Stream<String> options = command.options().stream().map(option -> entry(label(option), description(option)));
        return Stream.concat(operands, options).collect(joining());
    }

    private static String label(OptionSpec option) {
        return String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : "");
    }

    static String summary(CommandSpec command) {
        return String.join(" ", command.usageMessage().description());
    }

    static String description(ArgSpec argument) {
        return String.join(" ", argument.description());
    }

    private static String seeAlso(List<CommandSpec> commands) {
        return ".SH SEE ALSO\n"
                + text(commands.stream()
                        .map(command -> command.qualifiedName("-") + "(1)")
                        .collect(joining(", ")));
    }

    private static String entry(String term, String meaning) {
        return ".TP\n\\fB" + text(term).strip() + "\\fR\n" + text(meaning);
    }

    /** To roff, a line that starts with a dot is a request, and a bare hyphen or quote is typography. */
    private static String text(String plain) {
        return plain.replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq")
                        .replaceAll("(?m)^\\.", "\\\\&.") + "\n";
    }
}
