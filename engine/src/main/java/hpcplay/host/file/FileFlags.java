package hpcplay.host.file;

import hpcplay.host.Command;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The letters that lsattr shows. There are none for a missing file, or on a file system that has no flags. */
public record FileFlags(HostPath path) implements Observation<String> {
    @Override
    public Shell script() {
        return Shell.script("command -v lsattr >/dev/null || exit 127\nlsattr -d -- {}", path);
    }

    @Override
    public String parse(Reply reply) {
        if (reply.lacksProgram())
            throw HostFailure.missing("'attributes' needs lsattr and chattr on the host; install e2fsprogs first");
        return reply.stdout().split(" ", 2)[0].replace("-", "");
    }

    /** The command that makes a file with these flags meet the rule, unless it does. */
    Optional<Command> change(String present, FlagRule wanted) {
        FlagRule rule = wanted.unmetBy(present);
        if (rule.isEmpty()) return Optional.empty();
        return Optional.of(Command.of(Command.Kind.BOUNDED, chattr(rule))
                .causing(this, rule.applyTo(present))
                .described(path.toString(), phrase(rule))
                .doneIf(meets(rule))
                .undoneBy(chattr(rule.inverse()), phrase(rule.inverse())));
    }

    /** The path is absolute, so chattr cannot take it for flags. */
    private Shell chattr(FlagRule rule) {
        return Shell.of("chattr").args(words(rule)).arg(path);
    }

    private Shell meets(FlagRule rule) {
        List<Shell> tests = new ArrayList<>(List.of(Shell.script("[ -e {} ]", path)));
        rule.set().chars().forEach(letter -> tests.add(has(letter)));
        rule.cleared().chars().forEach(letter -> tests.add(Shell.script("! {}", has(letter))));
        return Shell.all(tests);
    }

    private Shell has(int letter) {
        return Shell.script("lsattr -d -- {} | head -n 1 | grep -q {}", path, "^[^ ]*" + (char) letter);
    }

    private static String phrase(FlagRule rule) {
        return "flags " + String.join(" ", words(rule));
    }

    private static List<String> words(FlagRule rule) {
        return Stream.of("-" + rule.cleared(), "+" + rule.set())
                .filter(word -> word.length() > 1)
                .toList();
    }
}
