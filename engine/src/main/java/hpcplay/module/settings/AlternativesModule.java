package hpcplay.module.settings;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.system.Parameters;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Installs, selects or removes one of the programs behind a generic name. */
public final class AlternativesModule implements TaskModule {
    private enum State {
        PRESENT,
        SELECTED,
        AUTO,
        ABSENT
    }

    private static final long USUAL_PRIORITY = 50;
    private static final String WORD = "[^-/\\s\\x00][^/\\s\\x00]*";
    private static final String ABSOLUTE = "[/~$]\\P{Cntrl}*";

    private static final Parameter<String> NAME = Parameters.matching(
                    "name", "The generic name.", "a name such as mpi, with no '/' or space", WORD)
            .required();
    private static final Parameter<String> PATH =
            Parameters.matching("path", "The program that the link may lead to.", "an absolute path", ABSOLUTE);
    private static final Parameter<String> FAMILY = Parameters.matching(
            "family", "Its family, on RedHat only. Without path, the family to select.", "one word", WORD);
    private static final Parameter<String> LINK = Parameters.matching(
            "link",
            "The generic link. A new name needs it, as does each install on RedHat.",
            "an absolute path",
            "|" + ABSOLUTE);
    private static final Parameter<Long> PRIORITY =
            Parameter.integer("priority", "The highest wins in auto mode. A new alternative gets 50.");
    private static final Parameter<State> STATE = Parameter.choice(
                    "state", State.class, "present only installs it; selected also picks it; auto picks by priority.")
            .orElse(State.SELECTED);
    private static final Parameter<List<LinkGroup.Follower>> SUBCOMMANDS = Parameter.<List<LinkGroup.Follower>>of(
                    "subcommands",
                    "Links that follow this one, each with name, link and path.",
                    "a list of mappings with a name, an absolute link and an absolute path",
                    AlternativesModule::followers)
            .aliases("slaves");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "alternatives",
            "Chooses the program behind a generic name, with update-alternatives.",
            NAME,
            PATH,
            LINK,
            PRIORITY,
            STATE,
            SUBCOMMANDS,
            FAMILY);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        Optional<String> path = arguments.find(PATH).map(text -> HostPath.expand(text, host));
        if (path.isEmpty() && arguments.find(FAMILY).isEmpty()) {
            throw new HostFailure("alternatives needs 'path' or 'family'");
        }
        Optional<String> link =
                arguments.find(LINK).filter(text -> !text.isEmpty()).map(text -> HostPath.expand(text, host));
        LinkGroup before = host.observe(new LinkGroup.Display(arguments.get(NAME)));
        AlternativesPlan plan = new AlternativesPlan(arguments.get(NAME), link, before);
        State state = arguments.get(STATE);
        if (state == State.ABSENT) {
            path.flatMap(before::choice).ifPresent(plan::remove);
            return plan.finish();
        }

        path.ifPresent(program -> install(program, arguments, plan, host));
        // A choice that wins only through this install is pinned too, or the next package could displace it.
        if (state == State.SELECTED
                && !(isSelected(before, path, arguments) && isSelected(plan.group(), path, arguments))) {
            plan.select(path.orElseGet(() -> bestOf(arguments.get(FAMILY), before)));
        }
        if (state == State.AUTO && before.manual()) plan.automate();
        return plan.finish();
    }

    private static void install(String path, Arguments arguments, AlternativesPlan plan, Host host) {
        Optional<LinkGroup.Choice> old = plan.group().choice(path);
        long priority = arguments
                .find(PRIORITY)
                .or(() -> old.map(LinkGroup.Choice::priority))
                .orElse(USUAL_PRIORITY);
        List<LinkGroup.Follower> followers = arguments
                .find(SUBCOMMANDS)
                .or(() -> old.map(LinkGroup.Choice::followers))
                .orElse(List.of());
        if (old.isPresent() && old.get().priority() == priority && old.get().hasExactly(followers)) return;
        if (!host.observe(PathQuery.status(HostPath.of(path))).followed().exists()) {
            throw HostFailure.missing(path + " does not exist; install it first");
        }
        Optional<String> family = arguments.find(FAMILY).or(() -> old.flatMap(LinkGroup.Choice::family));
        plan.install(new LinkGroup.Choice(path, priority, family, followers));
    }

    private static boolean isSelected(LinkGroup group, Optional<String> path, Arguments arguments) {
        Optional<String> family = group.current().flatMap(group::choice).flatMap(LinkGroup.Choice::family);
        return (path.isPresent() && group.current().equals(path))
                || (family.isPresent() && family.equals(arguments.find(FAMILY)));
    }

    private static String bestOf(String family, LinkGroup group) {
        return group.choices().stream()
                .filter(choice -> choice.family().equals(Optional.of(family)))
                .max(Comparator.comparingLong(LinkGroup.Choice::priority))
                .orElseThrow(
                        () -> HostFailure.missing("no alternative has the family " + family + "; install it first"))
                .path();
    }

    private static Optional<List<LinkGroup.Follower>> followers(Value value) {
        if (!(value instanceof Value.Seq list)) return Optional.empty();
        List<LinkGroup.Follower> followers = new ArrayList<>();
        for (Value item : list.items()) {
            if (!(item instanceof Value.Dict entry) || entry.fields().size() != 3) return Optional.empty();
            UnaryOperator<String> field = key -> PythonText.str(entry.fields().getOrDefault(key, Value.of("")));
            String link = field.apply("link");
            String path = field.apply("path");
            if (!field.apply("name").matches(WORD)
                    || !Stream.of(link, path).allMatch(text -> text.matches("/\\P{Cntrl}*"))) {
                return Optional.empty();
            }
            followers.add(new LinkGroup.Follower(field.apply("name"), Optional.of(link), path));
        }
        return Optional.of(followers);
    }
}
