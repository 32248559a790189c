package hpcplay.module.mount;

import static hpcplay.module.mount.PartedModule.ALIGN;
import static hpcplay.module.mount.PartedModule.END;
import static hpcplay.module.mount.PartedModule.FLAGS;
import static hpcplay.module.mount.PartedModule.FS_TYPE;
import static hpcplay.module.mount.PartedModule.LABEL;
import static hpcplay.module.mount.PartedModule.NAME;
import static hpcplay.module.mount.PartedModule.NUMBER;
import static hpcplay.module.mount.PartedModule.PART_TYPE;
import static hpcplay.module.mount.PartedModule.RESIZE;
import static hpcplay.module.mount.PartedModule.START;
import static hpcplay.module.mount.PartedModule.UNIT;
import static hpcplay.module.mount.PartedModule.quoted;

import hpcplay.host.Command;
import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.mount.PartitionTable.Partition;
import hpcplay.transport.Shell;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One {@code parted} task's work. It looks at the disk again after each command, since parted has the last word. */
final class Partitioning {
    // After a disk has grown, --fix moves GPT's second table to its new end. parted has it from version 3.5.
    private static final String ROUTINE = """
            # partition ARGUMENTS...: runs parted without questions.
            partition() {
              if parted --help | grep -q -e --fix; then set -- --fix "$@"; fi
              LC_ALL=C parted -s -m "$@"
            }""";

    private final Arguments arguments;
    private final Host host;
    private final PartitionTable.Query query;
    private final PartitionTable found;
    private final List<String> said = new ArrayList<>();

    Partitioning(Arguments arguments, Host host, HostPath device) {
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
        if (now.predicted()) return Step.done(result.with("disk", Value.UNKNOWN).with("partitions", Value.UNKNOWN));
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
        Partition made = new Partition(number, end(), label.equals("gpt") ? arguments.get(PART_TYPE) : "", List.of());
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
        Set<String> flags = new LinkedHashSet<>(arguments.get(FLAGS).isEmpty() ? held.flags() : arguments.get(FLAGS));
        // On GPT these are one flag.
        if (arguments.get(FLAGS).contains("esp")) flags.add("boot");
        if (flags.contains("boot") && table.label().equals("gpt")) flags.add("esp");
        Partition wanted =
                new Partition(held.number(), held.end(), arguments.find(NAME).orElse(held.name()), List.copyOf(flags));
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
