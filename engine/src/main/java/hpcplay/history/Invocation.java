package hpcplay.history;

import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * How hpcplay was called, with every path made absolute.
 *
 * @param program the command that started it
 * @param rolesPath the folders of {@code ANSIBLE_ROLES_PATH}
 * @param settings the other settings that were in force, as the environment variables that give them
 */
public record Invocation(
        String version,
        List<String> program,
        String directory,
        List<String> playbooks,
        List<Option> options,
        List<String> rolesPath,
        Map<String, String> settings) {
    /** Names the {@code ansible.cfg} that the settings came from. While it is set, no such file is read. */
    public static final String RECORDED_CONFIG = "HPCPLAY_RECORDED_CONFIG";

    private static final List<String> FOR_ONE_RUN = List.of("--save-scripts", "--report", "--output");

    /** What follows an option's name. */
    public enum Operand {
        NONE,
        TEXT,
        /** A file that is among the run's inputs. */
        INPUT,
        /** The same, written with '@' before it. */
        AT_INPUT,
        /** Left out, because it holds a secret, or because the run did not live to tell. */
        WITHHELD
    }

    public record Option(String name, Operand operand, String value) {
        /** As one word of a command line. */
        public String word() {
            return switch (operand) {
                case NONE -> name;
                case TEXT, INPUT -> name + "=" + value;
                case AT_INPUT -> name + "=@" + value;
                case WITHHELD -> name + "=" + Value.Secret.MASK;
            };
        }
    }

    /** The options that a repetition passes again. */
    public List<Option> repeatable() {
        return options.stream()
                .filter(option -> option.operand() != Operand.WITHHELD && !FOR_ONE_RUN.contains(option.name()))
                .toList();
    }

    public boolean withholds() {
        return options.stream().anyMatch(option -> option.operand() == Operand.WITHHELD);
    }

    public String commandLine() {
        return Shell.of("hpcplay")
                .args(playbooks)
                .args(options.stream().map(Option::word).toList())
                .text();
    }

    /** The same without the variables whose text this takes for secret. */
    Invocation withholding(Predicate<String> secret) {
        List<Option> safe = options.stream()
                .map(option -> option.name().equals("--extra-vars")
                                && option.operand() == Operand.TEXT
                                && secret.test(option.value())
                        ? new Option(option.name(), Operand.WITHHELD, "")
                        : option)
                .toList();
        return new Invocation(version, program, directory, playbooks, safe, rolesPath, settings);
    }
}
