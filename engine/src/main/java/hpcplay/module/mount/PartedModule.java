package hpcplay.module.mount;

import static java.util.stream.Collectors.toMap;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.mount.PartitionTable.Partition;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Lists a disk's partitions, or keeps one present or absent. */
public final class PartedModule implements TaskModule {
    private enum State {
        INFO,
        PRESENT,
        ABSENT
    }

    private static final Parameter<String> DEVICE =
            Parameter.text("device", "The disk or image file.").required();
    private static final Parameter<State> STATE =
            Parameter.choice("state", State.class, "What to do.").orElse(State.INFO);
    private static final Parameter<Long> NUMBER = Parameter.of(
            "number",
            "The partition's number.",
            "a whole number from 1",
            value -> Values.asLong(value).filter(number -> number > 0));
    private static final Parameter<String> LABEL = oneOf(
                    "label",
                    "The kind of table. A disk with another kind loses all its partitions.",
                    List.of("aix", "amiga", "bsd", "dvh", "gpt", "loop", "mac", "msdos", "pc98", "sun"))
            .orElse("msdos");
    private static final Parameter<String> PART_TYPE = oneOf(
                    "part_type",
                    "A new partition's type; on GPT, its first name.",
                    List.of("primary", "extended", "logical"))
            .orElse("primary");
    private static final Parameter<DiskPosition> START =
            position("part_start", "Where a new partition starts.").orElse(new DiskPosition("0", "%"));
    private static final Parameter<DiskPosition> END =
            position("part_end", "Where a new or resized partition ends.").orElse(new DiskPosition("100", "%"));
    private static final Parameter<String> FS_TYPE =
            Parameter.text("fs_type", "The file system that a new partition is marked for.");
    private static final Parameter<String> ALIGN = oneOf(
                    "align",
                    "How a new partition is aligned.",
                    List.of("cylinder", "minimal", "none", "optimal", "undefined"))
            .orElse("optimal");
    private static final Parameter<String> NAME = Parameter.text("name", "The partition's name, on GPT.");
    private static final Parameter<List<String>> FLAGS = Parameter.list(
                    "flags", "All its flags; if there are none, they are left alone.")
            .orElse(List.of());
    private static final Parameter<Boolean> RESIZE = Parameter.bool(
                    "resize", "Grow a partition that exists to part_end.")
            .orElse(false);
    private static final Parameter<String> UNIT =
            oneOf("unit", "The unit of the result.", DiskPosition.UNITS).orElse("KiB");
    private static final ModuleSpec SPEC = ModuleSpec.of(
            "parted",
            "Lists, makes, grows and removes partitions.",
            DEVICE,
            STATE,
            NUMBER,
            LABEL,
            PART_TYPE,
            START,
            END,
            FS_TYPE,
            ALIGN,
            NAME,
            FLAGS,
            RESIZE,
            UNIT);

    // After a disk has grown, --fix moves GPT's second table to its new end. parted has it from version 3.5.
    private static final String ROUTINE = """
            # partition ARGUMENTS...: runs parted without questions.
            partition() {
              if parted --help | grep -q -e --fix; then set -- --fix "$@"; fi
              LC_ALL=C parted -s -m "$@"
            }""";

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        State state = arguments.get(STATE);
        if (state != State.INFO && arguments.find(NUMBER).isEmpty())
            throw new HostFailure("parted needs 'number' when 'state' is present or absent");
        // parted splits its arguments again, so a space would start a command.
        List<String> words = new ArrayList<>(arguments.get(FLAGS));
        arguments.find(FS_TYPE).ifPresent(words::add);
        for (String word : words) {
            if (!word.matches("[\\w()+-]+"))
                throw new HostFailure("'" + word + "' must be one word, such as lvm for a flag or ext4 for 'fs_type'");
        }
        arguments.find(NAME).ifPresent(PartedModule::quoted);
        Session session = new Session(arguments, host, HostPath.written(arguments.get(DEVICE), host));
        return switch (state) {
            case INFO -> session.report("unit '" + arguments.get(UNIT) + "' print");
            case PRESENT -> session.keep();
            case ABSENT -> session.remove();
        };
    }

    private static Parameter<String> oneOf(String name, String help, List<String> words) {
        return Parameter.choice(name, words.stream().collect(toMap(Function.identity(), Function.identity())), help);
    }

    private static Parameter<DiskPosition> position(String name, String help) {
        return Parameter.of(name, help, "a number with a unit, such as 10GiB, 2048s or 50%", DiskPosition::written);
    }

    /** parted knows quotes, but no way to escape one. */
    private static String quoted(String name) {
        if (name.matches("[^\"\\p{Cntrl}]*")) return '"' + name + '"';
        if (name.matches("[^'\\p{Cntrl}]*")) return "'" + name + "'";
        throw new HostFailure("a partition's name cannot hold both kinds of quote, or a control character");
    }

    /** One task's work. It looks at the disk again after each command, since parted has the last word. */
    private static final class Session {
        private final Arguments arguments;
        private final Host host;
        private final PartitionTable.Query query;
        private final PartitionTable found;
        private final List<String> said = new ArrayList<>();

        Session(Arguments arguments, Host host, HostPath device) {
            this.arguments = arguments;
            this.host = host;
            this.query = new PartitionTable.Query(device);
            host.prefetch(List.of(query, listing()));
            this.found = host.observe(query);
        }

        Step keep() {
            Optional<Partition> partition = existing();
            if (partition.isEmpty()) return then(create(), this::adjust);
            boolean moves = arguments.get(RESIZE)
                    && !arguments.get(END).isAt(partition.get().end(), found);
            return moves ? then(resize(partition.get()), this::adjust) : adjust();
        }

        Step remove() {
            if (found.find(number()).isEmpty()) return report();
            Command command = command(found, List.of("rm", number()), found.without(number()))
                    .described(subject(), "remove partition " + number() + ", with its data");
            return then(
                    found.renumbersAfter(number())
                            ? command
                            : command.doneIf(Shell.script("! {}", has(found.label(), number()))),
                    this::report);
        }

        Step report(String script) {
            PartitionTable now = host.observe(query);
            Result result = Result.ok().changed(!now.equals(found)).with("script", script);
            if (now.predicted())
                return Step.done(result.with("disk", Value.UNKNOWN).with("partitions", Value.UNKNOWN));
            DiskListing.Fields fields = host.observe(listing());
            return Step.done(result.with("disk", fields.disk()).with("partitions", fields.partitions()));
        }

        private Step report() {
            return report(String.join(" ", said));
        }

        private Command create() {
            String label = arguments.get(LABEL);
            boolean relabels = !found.label().equals(label);
            boolean loses = relabels && !found.partitions().isEmpty();
            // parted calls a file system on the whole disk a "loop" table.
            boolean wholeDisk = found.label().equals("loop");
            if (loses && !wholeDisk && arguments.marked(LABEL).isEmpty()) {
                throw new HostFailure(("%s has a %s table, which the default 'label: msdos' would erase;"
                                + " give 'label: %2$s' to keep it, or 'label: msdos' to lose its partitions")
                        .formatted(query.device(), found.label()));
            }
            List<Object> words = new ArrayList<>(List.of("unit", arguments.get(UNIT)));
            if (relabels) words.addAll(List.of("mklabel", label));
            words.addAll(List.of("mkpart", arguments.get(PART_TYPE)));
            arguments.find(FS_TYPE).ifPresent(words::add);
            words.addAll(List.of(arguments.get(START), arguments.get(END)));
            PartitionTable start = relabels ? found.relabelled(label) : found;
            long number = start.nextNumber(arguments.get(PART_TYPE).equals("logical"));
            Partition made =
                    new Partition(number, end(), label.equals("gpt") ? arguments.get(PART_TYPE) : "", List.of());
            Command command = command(found, words, start.with(made)).doneIf(has(label, number));
            if (relabels) {
                String loss = wholeDisk ? ", losing its file system" : ", losing its " + found.label() + " partitions";
                command = command.described(subject(), "make a " + label + " table" + (loses ? loss : ""));
            }
            return command.described(
                    subject(),
                    "make partition %d from %s to %s".formatted(number, arguments.get(START), arguments.get(END)));
        }

        private Command resize(Partition partition) {
            Partition grown = new Partition(partition.number(), end(), partition.name(), partition.flags());
            return command(found, List.of("resizepart", number(), arguments.get(END)), found.with(grown))
                    .described(subject(), "move the end of partition " + number() + " to " + arguments.get(END));
        }

        /** Gives the partition its name and flags. */
        private Step adjust() {
            PartitionTable table = host.observe(query);
            if (table.find(number()).isEmpty()) return report();
            Partition held = table.find(number()).get();
            Set<String> flags =
                    new LinkedHashSet<>(arguments.get(FLAGS).isEmpty() ? held.flags() : arguments.get(FLAGS));
            // On GPT these are one flag.
            if (arguments.get(FLAGS).contains("esp")) flags.add("boot");
            if (flags.contains("boot") && table.label().equals("gpt")) flags.add("esp");
            Partition wanted = new Partition(
                    held.number(), held.end(), arguments.find(NAME).orElse(held.name()), List.copyOf(flags));
            List<String> words = between(held, wanted);
            if (words.isEmpty()) return report();
            List<String> all = new ArrayList<>(List.of("unit", arguments.get(UNIT)));
            all.addAll(words);
            Command command = command(table, all, table.with(wanted)).described(subject(), String.join(" ", words));
            // A rollback leaves a new partition in place, so it must not strip it of its flags.
            if (existing().isEmpty()) return then(command, this::report);
            Shell inverse = Shell.script("! {} || {}", has(table.label(), number()), parted(between(wanted, held)));
            return then(command.undoneBy(inverse, "restore the name and flags of partition " + number()), this::report);
        }

        private Optional<Partition> existing() {
            return found.find(number()).filter(each -> found.label().equals(arguments.get(LABEL)));
        }

        private static List<String> between(Partition from, Partition to) {
            String number = String.valueOf(from.number());
            List<String> words = new ArrayList<>();
            if (!from.name().equals(to.name())) words.addAll(List.of("name", number, quoted(to.name())));
            for (String flag : to.flags()) {
                if (!from.flags().contains(flag)) words.addAll(List.of("set", number, flag, "on"));
            }
            for (String flag : from.flags()) {
                if (!to.flags().contains(flag)) words.addAll(List.of("set", number, flag, "off"));
            }
            return words;
        }

        /** It is open-ended, as devices come and go. A stored script may meet another disk, and must leave that alone. */
        private Command command(PartitionTable before, List<?> words, PartitionTable after) {
            words.forEach(word -> said.add(word.toString()));
            String refusal = query.device() + " does not have the partitions that the run found, so it is left alone";
            Shell script = Shell.script(
                    "[ \"$({})\" = {} ] || { echo {} >&2; exit 1; }\n{}",
                    query.outline(),
                    before.outline(),
                    refusal,
                    parted(words));
            return Command.of(Command.Kind.OPEN_ENDED, script).causing(query, after);
        }

        private Shell parted(List<?> words) {
            return Shell.of("partition")
                    .option("-a", arguments.find(ALIGN).filter(align -> !align.equals("undefined")))
                    .arg(query.device())
                    .operands(words.toArray())
                    .using(ROUTINE);
        }

        private Shell has(String label, long number) {
            return Shell.script("{} | grep -qE {}", query.outline(), "^" + label + " (.* )?" + number + " ");
        }

        private static Step then(Command command, Supplier<Step> next) {
            return new Step.Apply(List.of(command), outcomes -> next.get());
        }

        private DiskListing listing() {
            return new DiskListing(query.device(), arguments.get(UNIT));
        }

        private long end() {
            return arguments.get(END).bytesOn(found).orElse(found.size());
        }

        private long number() {
            return arguments.get(NUMBER);
        }

        private String subject() {
            return "device " + query.device();
        }
    }
}
