package hpcplay.module.mount;

import static java.util.stream.Collectors.joining;

import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A disk's partitions, measured in bytes.
 *
 * @param label parted's name for the kind of table
 * @param predicted whether a dry run made it up, so that its sizes are only guesses
 */
record PartitionTable(String label, long size, long sector, List<Partition> partitions, boolean predicted) {
    record Partition(long number, long end, String name, List<String> flags) {}

    record Query(HostPath device) implements Observation<PartitionTable> {
        @Override
        public Shell script() {
            return listing().script();
        }

        @Override
        public PartitionTable parse(Reply reply) {
            List<List<String>> rows = listing().rows(reply);
            List<Partition> partitions = rows.stream()
                    .skip(1)
                    .map(row -> new Partition(
                            Long.parseLong(row.get(0)), bytes(row.get(2)), row.get(5), DiskListing.flags(row.get(6))))
                    .toList();
            List<String> disk = rows.get(0);
            return new PartitionTable(disk.get(5), bytes(disk.get(1)), Long.parseLong(disk.get(3)), partitions, false);
        }

        /** Prints what {@link PartitionTable#outline} gives. */
        Shell outline() {
            return Shell.of("partitions_of").arg(device).using(OUTLINE);
        }

        private DiskListing listing() {
            return new DiskListing(device, "B");
        }

        private static long bytes(String amount) {
            return Long.parseLong(amount.replace("B", ""));
        }
    }

    private static final String OUTLINE = """
            # partitions_of DEVICE: prints the kind of table and the partitions' numbers, each before a space.
            partitions_of() {
              LC_ALL=C parted -s -m "$1" print 2>/dev/null |
                sed -nE 's/^.*:[0-9]+:[0-9]+:([a-z0-9]+):.*/\\1/p; t; s/^([0-9]+):.*/\\1/p' | sort -n | tr '\\n' ' '
            }""";

    private static final int FIRST_LOGICAL = 5;

    String outline() {
        return partitions.stream()
                .map(Partition::number)
                .sorted()
                .map(number -> number + " ")
                .collect(joining("", label + " ", ""));
    }

    Optional<Partition> find(long number) {
        return partitions.stream().filter(each -> each.number() == number).findFirst();
    }

    /** parted chooses a new partition's number itself. */
    long nextNumber(boolean logical) {
        long number = logical && isMsdos() ? FIRST_LOGICAL : 1;
        while (find(number).isPresent()) number++;
        return number;
    }

    PartitionTable relabelled(String other) {
        return new PartitionTable(other, size, sector, List.of(), true);
    }

    PartitionTable with(Partition partition) {
        return holding(Stream.concat(others(partition.number()), Stream.of(partition)));
    }

    PartitionTable without(long number) {
        return holding(others(number));
    }

    /** Whether the partitions after this one take new numbers when it goes. */
    boolean renumbersAfter(long number) {
        return isMsdos() && number >= FIRST_LOGICAL && find(number + 1).isPresent();
    }

    private boolean isMsdos() {
        return label.equals("msdos");
    }

    private Stream<Partition> others(long number) {
        return partitions.stream().filter(each -> each.number() != number);
    }

    private PartitionTable holding(Stream<Partition> all) {
        return new PartitionTable(
                label,
                size,
                sector,
                all.sorted(Comparator.comparing(Partition::number)).toList(),
                true);
    }
}
