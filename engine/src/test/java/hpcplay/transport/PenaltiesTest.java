package hpcplay.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class PenaltiesTest {
    @Test
    void threeRefusalsAreFreeAndLaterOnesWaitTheirTurn() {
        Penalties penalties = new Penalties();
        Instant now = Instant.EPOCH;
        List<Long> pauses = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            Duration pause = penalties.pause("a", now);
            pauses.add(pause.toSeconds());
            now = now.plus(pause);
            penalties.noteRefusal("a", now);
        }
        assertThat(pauses).containsExactly(0L, 0L, 0L, 6L, 6L, 6L);
        assertThat(penalties.pause("b", now)).isZero();
        assertThat(penalties.pause("a", now.plusSeconds(6))).isZero();
    }
}
