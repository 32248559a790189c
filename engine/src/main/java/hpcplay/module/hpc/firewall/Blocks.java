package hpcplay.module.hpc.firewall;

import hpcplay.module.hpc.Network;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/** IPv4 addresses as aligned blocks, such as 10.0.0.8/29. */
final class Blocks {
    private static final int BITS = 32;

    private Blocks() {}

    /** An address or a network, written as firewalls want it. */
    static Optional<String> network(String text) {
        return Network.parse(text.contains("/") ? text : text + "/32").map(network -> {
            int free = BITS - network.prefixLength();
            return block(network.bits() >> free << free, free);
        });
    }

    /** The fewest blocks that hold these addresses and no other, so that a rack of nodes takes a few rules. */
    static List<String> covering(Collection<String> addresses) {
        TreeSet<Long> left = new TreeSet<>();
        addresses.forEach(address -> left.add(new Network(address, BITS).bits()));
        List<String> blocks = new ArrayList<>();
        while (!left.isEmpty()) {
            long start = left.first();
            int free = 0;
            while (start % (2L << free) == 0
                    && left.headSet(start + (2L << free)).size() == 2L << free) free++;
            blocks.add(block(start, free));
            left.headSet(start + (1L << free)).clear();
        }
        return blocks;
    }

    private static String block(long start, int free) {
        return "%s.%s.%s.%s/%s".formatted(start >> 24, start >> 16 & 255, start >> 8 & 255, start & 255, BITS - free);
    }
}
