package hpcplay.module.system;

import static java.util.stream.Collectors.joining;

import hpcplay.host.system.KernelArgument;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.stream.Stream;

/**
 * What all {@code grub} tasks so far have asked of a host, kept as a file that grub-mkconfig sources. It filters the
 * site's own settings each time, so that later edits to those still count.
 *
 * @param dropped left out of the site's arguments; a bare name stands for any value
 * @param added put after them
 */
record GrubRules(List<KernelArgument> dropped, List<KernelArgument> added) {
    private static final String DROP = "# drop: ";
    private static final String ADD = "# add: ";
    private static final String SCRIPT = """
            hpcplay_keep() {
              set -f
              argument=
              for word in $1; do
                argument="${argument:+$argument }$word"
                plain=$argument
                case $argument in *[\\"\\'\\\\]*)
                  # A quote that is still open goes on in the next word.
                  [ $(($(printf %s "$argument" | tr -cd "\\"'" | wc -c) % 2)) = 0 ] || continue
                  plain=$(printf %s "$argument" | tr -d "\\"'\\\\\\\\") ;;
                esac
                case $plain in
                  {}) ;;
                  *) printf '%s ' "$argument" ;;
                esac
                argument=
              done
              printf %s "${argument:+$argument }"
            }
            GRUB_CMDLINE_LINUX=$(hpcplay_keep "${GRUB_CMDLINE_LINUX-}"){}
            GRUB_CMDLINE_LINUX_DEFAULT=$(hpcplay_keep "${GRUB_CMDLINE_LINUX_DEFAULT-}")
            """;

    static GrubRules read(String text) {
        return new GrubRules(listed(text, DROP), listed(text, ADD));
    }

    /** The rules with the request's added. A cumulative argument that is in place keeps its place, as order can matter. */
    GrubRules with(KernelRequest request, List<KernelArgument> present) {
        List<KernelArgument> wanted = request.arguments().stream()
                .filter(argument -> !(KernelRequest.isCumulative(argument) && request.isMet(argument, present)))
                .toList();
        boolean adding = request.state() == Presence.PRESENT;
        List<KernelArgument> dropping = wanted.stream()
                .map(argument -> adding && !KernelRequest.isCumulative(argument) ? argument.bareName() : argument)
                .toList();
        return new GrubRules(
                Stream.concat(dropped.stream(), dropping.stream()).distinct().toList(),
                Stream.concat(without(dropping, added), adding ? wanted.stream() : Stream.empty())
                        .toList());
    }

    List<KernelArgument> appliedTo(List<KernelArgument> commandLine) {
        return Stream.concat(without(dropped, commandLine), added.stream()).toList();
    }

    String text() {
        Shell patterns = dropped.stream()
                .map(argument -> argument.value().isPresent()
                        ? Shell.script("{}", argument)
                        : Shell.script("{} | {}=*", argument, argument))
                .reduce(Shell.script("''"), (some, more) -> Shell.script("{} | {}", some, more));
        String additions = added.stream().map(KernelArgument::quoted).collect(joining(" "));
        return "# Written by hpcplay's grub module, which reads only the list below. Delete this file to undo it all.\n"
                + dropped.stream().map(argument -> DROP + argument + "\n").collect(joining())
                + added.stream().map(argument -> ADD + argument + "\n").collect(joining())
                + Shell.script(SCRIPT, patterns, additions);
    }

    private static Stream<KernelArgument> without(List<KernelArgument> unwanted, List<KernelArgument> arguments) {
        return arguments.stream().filter(argument -> unwanted.stream().noneMatch(rule -> rule.covers(argument)));
    }

    private static List<KernelArgument> listed(String text, String prefix) {
        return text.lines()
                .filter(line -> line.startsWith(prefix))
                .map(line -> KernelArgument.parse(line.substring(prefix.length())))
                .toList();
    }
}
