package hpcplay.cli;

import hpcplay.history.Invocation;
import hpcplay.history.Invocation.Operand;
import hpcplay.inventory.InventorySources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Describes this process's command line for a record. */
final class Invocations {
    private Invocations() {}

    static Invocation of(
            ParseResult parsed, List<Path> playbooks, List<String> impliedInventories, Configuration configuration) {
        List<Invocation.Option> options = new ArrayList<>();
        impliedInventories.forEach(path -> options.add(new Invocation.Option("--inventory", Operand.INPUT, path)));
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            option.originalStringValues().forEach(value -> options.add(option(option, value)));
        }
        return describe(playbooks, options, configuration);
    }

    /** For a command that runs no playbook. */
    static Invocation bare() {
        return describe(List.of(), List.of(), Configuration.NONE);
    }

    private static Invocation describe(
            List<Path> playbooks, List<Invocation.Option> options, Configuration configuration) {
        return new Invocation(
                Bundle.version(),
                program(),
                absolute(""),
                paths(playbooks),
                options,
                configuration.list(Setting.ROLES_PATH),
                configuration.forRecord());
    }

    private static Invocation.Option option(OptionSpec option, String value) {
        String name = Stream.of(option.names())
                .filter(each -> each.startsWith("--"))
                .findFirst()
                .orElseThrow();
        if (option.arity().max() == 0) return new Invocation.Option(name, Operand.NONE, "");
        if (name.equals("--inventory") && !InventorySources.isHostList(value))
            return new Invocation.Option(name, Operand.INPUT, absolute(value));
        if (name.matches("--extra-vars|--limit") && value.startsWith("@"))
            return new Invocation.Option(name, Operand.AT_INPUT, absolute(value.substring(1)));
        if (name.equals("--vault-id")) return new Invocation.Option(name, Operand.TEXT, absoluteVaultId(value));
        boolean path = option.paramLabel().matches("FILE|DIR") && !value.startsWith("~");
        return new Invocation.Option(name, Operand.TEXT, path ? absolute(value) : value);
    }

    private static String absoluteVaultId(String id) {
        int source = id.indexOf('@') + 1;
        if (id.substring(source).matches("prompt(_ask_vault_pass)?|[~$].*")) return id;
        return (source == 0 ? "@" : id.substring(0, source)) + absolute(id.substring(source));
    }

    /** The launcher names itself; without it, this was "java -jar". */
    private static List<String> program() {
        return Optional.ofNullable(System.getProperty("hpcplay.launcher"))
                .map(List::of)
                .orElseGet(() -> List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        Bundle.code().toString()));
    }

    private static List<String> paths(List<Path> paths) {
        return paths.stream().map(path -> absolute(path.toString())).toList();
    }

    private static String absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize().toString();
    }
}
