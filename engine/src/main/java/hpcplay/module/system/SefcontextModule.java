package hpcplay.module.system;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.transport.Shell;
import java.util.List;
import java.util.Optional;

/** Keeps a rule that gives paths an SELinux type. It relabels no file. */
public final class SefcontextModule implements TaskModule {
    private static final String WORD = "\\w[\\w.:,-]*";
    private static final Parameter<String> TARGET = Parameters.matching(
                    "target",
                    "The paths, as a regular expression.",
                    "an expression that starts with / and has no space",
                    "/[^\\s\\x00]*")
            .aliases("path")
            .required();
    private static final Parameter<String> FILE_TYPE = Parameters.matching(
                    "ftype", "The kind of file; a is any.", "one of a, b, c, d, f, l, p, s", "[abcdflps]")
            .orElse("a");
    private static final Parameter<String> TYPE =
            Parameters.matching("setype", "The type.", "a type such as var_log_t", WORD + "|<<none>>");
    private static final Parameter<String> USER =
            Parameters.matching("seuser", "The user.", "a user such as system_u", WORD);
    private static final Parameter<String> LEVEL = Parameters.matching(
                    "selevel", "The level or range.", "a level such as s0", WORD)
            .aliases("serange");
    private static final Parameter<String> SUBSTITUTE = Parameters.matching(
                    "substitute",
                    "Label the target as this path is.",
                    "an absolute path with no space",
                    "/[^\\s\\x00]*")
            .aliases("equal");
    private static final Parameter<Boolean> RELOAD =
            Parameter.bool("reload", "Load the policy afterwards.").orElse(true);
    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "sefcontext",
                    "Keeps a rule for SELinux's file labels.",
                    TARGET,
                    FILE_TYPE,
                    TYPE,
                    USER,
                    LEVEL,
                    SUBSTITUTE,
                    Presence.STATE,
                    RELOAD,
                    Selinux.IGNORE_STATE)
            .atMostOneOf(SUBSTITUTE, TYPE)
            .atMostOneOf(SUBSTITUTE, FILE_TYPE)
            .atMostOneOf(SUBSTITUTE, USER)
            .atMostOneOf(SUBSTITUTE, LEVEL);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        FileContexts question = new FileContexts(arguments.get(TARGET));
        boolean present = arguments.get(Presence.STATE) == Presence.PRESENT;
        boolean aboutType = arguments.find(TYPE).isPresent();
        Optional<String> substitute = arguments.find(SUBSTITUTE);
        if (present && !aboutType && substitute.isEmpty())
            throw new HostFailure("sefcontext needs 'setype' or 'substitute'");
        host.prefetch(List.of(new Selinux.Enabled(), question));
        Semanage semanage = new Semanage(question, Selinux.isOn(arguments, host) && arguments.get(RELOAD));
        FileContexts.Found found = host.observe(question);
        Optional<Command> command;
        if (present) {
            command = aboutType ? setRule(semanage, found, arguments) : semanage.equate(found, substitute);
        } else {
            command = substitute.isEmpty() ? semanage.dropRule(found, arguments.get(FILE_TYPE)) : Optional.empty();
            if (command.isEmpty() && !aboutType && (substitute.isEmpty() || substitute.equals(found.substitute())))
                command = semanage.equate(found, Optional.empty());
        }
        return Step.converge(
                command.stream().toList(),
                Result.ok()
                        .with("target", question.target())
                        .with("ftype", arguments.get(FILE_TYPE))
                        .with("setype", arguments.find(TYPE).orElse(null))
                        .with("substitute", substitute.orElse(null))
                        .with("state", present ? "present" : "absent"));
    }

    private static Optional<Command> setRule(Semanage semanage, FileContexts.Found found, Arguments arguments) {
        Optional<FileContexts.Rule> old = found.inForce(arguments.get(FILE_TYPE));
        FileContexts.Rule rule = new FileContexts.Rule(
                true,
                arguments.get(FILE_TYPE),
                arguments.find(USER).or(() -> old.map(FileContexts.Rule::user)).orElse("system_u"),
                arguments.get(TYPE),
                arguments.find(LEVEL).or(() -> old.flatMap(FileContexts.Rule::level)));
        boolean met = old.filter(known -> known.type().equals(rule.type())
                        && known.user().equals(rule.user())
                        && known.level().equals(rule.level()))
                .isPresent();
        return met ? Optional.empty() : Optional.of(semanage.setRule(found, rule));
    }

    private record Semanage(FileContexts question, boolean reload) {
        Command setRule(FileContexts.Found found, FileContexts.Rule rule) {
            Optional<FileContexts.Rule> old = found.inForce(rule.fileType());
            Shell inverse = old.filter(FileContexts.Rule::local)
                    .map(earlier -> write("-m", earlier))
                    .orElseGet(() -> delete(rule));
            String earlier = old.map(FileContexts.Rule::type).orElse("no rule");
            return change(write(old.isPresent() ? "-m" : "-a", rule), earlier + " -> " + rule.type())
                    .causing(question, found.with(rule.fileType(), Optional.of(rule)))
                    .undoneBy(inverse, "back to " + earlier);
        }

        Optional<Command> dropRule(FileContexts.Found found, String fileType) {
            FileContexts.Found after = found.with(fileType, Optional.empty());
            return found.inForce(fileType)
                    .filter(FileContexts.Rule::local)
                    .map(rule -> change(delete(rule), "remove " + rule.type())
                            .causing(question, after)
                            .undoneBy(
                                    write(after.inForce(fileType).isPresent() ? "-m" : "-a", rule),
                                    "back to " + rule.type()));
        }

        Optional<Command> equate(FileContexts.Found found, Optional<String> wanted) {
            Optional<String> old = found.substitute();
            if (old.equals(wanted)) return Optional.empty();
            return Optional.of(change(equate(old, wanted), phrase(wanted))
                    .causing(question, new FileContexts.Found(found.rules(), wanted))
                    .undoneBy(equate(wanted, old), phrase(old)));
        }

        private static String phrase(Optional<String> substitute) {
            return "equal to " + substitute.orElse("no other path");
        }

        private Shell equate(Optional<String> from, Optional<String> to) {
            return start(to.isEmpty() ? "-d" : from.isEmpty() ? "-a" : "-m")
                    .option("-e", to.or(() -> from))
                    .arg(question.target());
        }

        private Shell write(String action, FileContexts.Rule rule) {
            Shell command = start(action).args(List.of("-f", rule.fileType(), "-t", rule.type()));
            if (!rule.type().equals("<<none>>"))
                command = command.arg("-s").arg(rule.user()).option("-r", rule.level());
            return command.arg(question.target());
        }

        private Shell delete(FileContexts.Rule rule) {
            return start("-d").args(List.of("-f", rule.fileType(), question.target()));
        }

        private Shell start(String action) {
            return Shell.of("semanage", "fcontext", action).flag("-N", !reload);
        }

        private Command change(Shell script, String phrase) {
            return Command.of(Command.Kind.BOUNDED, script).described("SELinux rule " + question.target(), phrase);
        }
    }
}
