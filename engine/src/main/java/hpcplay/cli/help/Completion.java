package hpcplay.cli.help;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Completion for bash and zsh. picocli's own knows nothing of a command whose name can be left out.
 *
 * @param implied that command
 */
public record Completion(CommandSpec root, String implied) {
    private static final String BASH = """
            # shellcheck shell=bash
            _hpcplay() {
              local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} options words
              case "${COMP_WORDS[*]:1:COMP_CWORD-1} " in
            %s  esac
              [[ $current != -* ]] || words=$options
              mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
              if ((COMP_CWORD == 1)); then
                compopt -o filenames -o plusdirs
                mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -X '!*.y*ml' -- "$current")
              fi
            }
            # With nothing to offer, bash offers files.
            complete -o default -F _hpcplay hpcplay
            """;
    /** The array has a prefix because _arguments has its own "actions". */
    private static final String ZSH = """
            #compdef hpcplay
            local -a hpcplay_actions
            case "${words[2,CURRENT-1]} " in
            %sesac
            """;

    public String bash() {
        return BASH.formatted(branches(Completion::bashBranch));
    }

    public String zsh() {
        return ZSH.formatted(branches(Completion::zshBranch));
    }

    /**
     * A branch of a shell's {@code case} over the words that have been typed.
     *
     * @param depth how many of those words name the command
     */
    private record Branch(String pattern, CommandSpec command, int depth) {}

    /** The first branch that matches counts, so the longest come first. */
    private String branches(Function<Branch, String> writer) {
        List<Branch> branches = new ArrayList<>();
        for (CommandSpec command : ManPages.commands(root)) {
            for (CommandSpec action : ManPages.commands(command))
                branches.add(new Branch("'%s %s '*".formatted(command.name(), action.name()), action, 2));
            branches.add(new Branch("'" + command.name() + " '*", command, 1));
        }
        branches.add(new Branch("' '", root, 0));
        branches.add(
                new Branch("*", requireNonNull(root.subcommands().get(implied)).getCommandSpec(), 0));
        return branches.stream().map(writer).collect(joining());
    }

    private static String bashBranch(Branch branch) {
        CommandSpec command = branch.command();
        Stream<String> words = Stream.concat(
                ManPages.commands(command).stream().map(CommandSpec::name),
                command.positionalParameters().stream().flatMap(Completion::candidates));
        StringBuilder text = new StringBuilder("    %s)\n      options='%s' words='%s'\n"
                .formatted(
                        branch.pattern(),
                        String.join(" ", command.optionsMap().keySet()),
                        words.collect(joining(" "))));
        for (OptionSpec option : command.options()) {
            String values = candidates(option).collect(joining(" "));
            if (!values.isEmpty())
                text.append("      [[ $previous != %s ]] || words='%s'\n".formatted(option.longestName(), values));
        }
        return text + "      ;;\n";
    }

    private static String zshBranch(Branch branch) {
        CommandSpec command = branch.command();
        List<String> specs = new ArrayList<>();
        for (OptionSpec option : command.options()) {
            String meaning = ManPages.description(option).replaceAll("[\\[\\]\\\\]", "\\\\$0");
            String value = option.arity().max() == 0 ? "" : zshValue(option);
            for (String name : option.names())
                specs.add((option.isMultiValue() ? "*" : "") + name
                        + (name.startsWith("--") && !value.isEmpty() ? "=" : "") + "[" + meaning + "]" + value);
        }
        command.positionalParameters()
                .forEach(operand -> specs.add((operand.isMultiValue() ? "*" : "") + zshValue(operand)));
        List<String> actions = ManPages.commands(command).stream()
                .map(action -> action.name() + ":" + ManPages.summary(action))
                .toList();
        if (!actions.isEmpty())
            specs.add(":command:{_describe command hpcplay_actions"
                    + (branch.depth() == 0 ? "; _files -g '*.y(a|)ml'}" : "}"));
        return "  %s)\n    hpcplay_actions=(%s)\n    shift %d words; (( CURRENT -= %3$d ))\n    _arguments -S \\\n      %s\n    ;;\n"
                .formatted(branch.pattern(), quoted(actions, " "), branch.depth(), quoted(specs, " \\\n      "));
    }

    private static String zshValue(ArgSpec argument) {
        String values = candidates(argument).collect(joining(" "));
        boolean isFile = argument.paramLabel().matches("FILE|DIR|PATH|PLAYBOOK|INVENTORY");
        return ":" + argument.paramLabel() + ":" + (!values.isEmpty() ? "(" + values + ")" : isFile ? "_files" : " ");
    }

    private static String quoted(List<String> words, String between) {
        return words.stream().map(word -> Shell.of(word).text()).collect(joining(between));
    }

    private static Stream<String> candidates(ArgSpec argument) {
        return Stream.ofNullable(argument.completionCandidates())
                .flatMap(values -> StreamSupport.stream(values.spliterator(), false));
    }
}
