package hpcplay.report;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.run.Event;
import hpcplay.run.Turn;
import hpcplay.transport.Traffic;
import hpcplay.value.NodeSet;
import hpcplay.value.Origin;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final Instant START = Instant.EPOCH;
    private static final Turn TURN = new Turn(1, "packages : Install Slurm", Optional.empty());
    private static final Origin ORIGIN = Origin.of("site.yml");

    private final Progress progress = new Progress(START);

    @Test
    void namesTheHostsThatAreSlow() {
        begin("node[01-34]");
        end("node[01-06,10-34]");
        assertThat(progress.line(at(1), 80)).isEqualTo("0:01  packages : Install Slurm  31/34");
        assertThat(progress.line(at(72), 80))
                .isEqualTo("1:12  packages : Install Slurm  31/34  waiting for node[07-09] (72 s)");
        end("node[07-09]");
        assertThat(progress.line(at(73), 80)).isEmpty();
    }

    @Test
    void fitsEveryWidthAndKeepsTheSlowestHostWhileItCan() {
        begin("node[001-500]");
        IntStream.rangeClosed(1, 250).forEach(number -> end("node%03d".formatted(2 * number)));
        for (int width = 0; width < 200; width++)
            assertThat(progress.line(at(9), width)).hasSizeLessThanOrEqualTo(width);
        assertThat(progress.line(at(9), 80)).endsWith("250/500  waiting for node001 and 249 more (9 s)");
        assertThat(progress.line(at(9), 49)).isEqualTo("0:09  packages : Insta...  250/500  node001 (9 s)");
    }

    @Test
    void hostsThatDoNotWaitAreOnlyCounted() {
        progress.add(new Event.Began(new Turn(7, "two\nlines\033", Optional.empty()), "node1"), START);
        progress.add(new Event.Retrying("node1", 3), START);
        assertThat(progress.line(at(5), 80)).isEqualTo("0:05  two lines\\x1b  1 at work  retrying on node1 (5 s)");
    }

    private void begin(String hosts) {
        progress.add(new Event.TaskStarted(TURN, ORIGIN, NodeSet.unfold(hosts), true), START);
        NodeSet.unfold(hosts).forEach(host -> progress.add(new Event.Began(TURN, host), START));
    }

    private void end(String hosts) {
        NodeSet.unfold(hosts)
                .forEach(host ->
                        progress.add(new Event.Measured(TURN, ORIGIN, host, START, START, Traffic.NONE), START));
    }

    private static Instant at(int seconds) {
        return START.plusSeconds(seconds);
    }
}
