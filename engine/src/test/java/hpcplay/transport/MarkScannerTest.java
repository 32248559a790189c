package hpcplay.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class MarkScannerTest implements MarkScanner.Listener {
    private static final String TOKEN = "~abc";

    private final StringBuilder seen = new StringBuilder();

    @Test
    void marksAreFoundHoweverTheStreamIsCut() {
        List<String> pieces = List.of("~", "~a", "~ab", "x", "\n", TOKEN + "\n", TOKEN + "0 last\n");
        Random random = new Random(7);
        for (int round = 0; round < 2000; round++) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 12; i++) text.append(pieces.get(random.nextInt(pieces.size())));
            byte[] bytes = text.append('.').toString().getBytes(US_ASCII);
            seen.setLength(0);
            MarkScanner scanner = new MarkScanner(TOKEN, this);
            int done = 0;
            while (done < bytes.length) {
                int length = Math.min(bytes.length - done, random.nextInt(7));
                scanner.write(bytes, done, length);
                done += length;
            }
            assertThat(seen).hasToString(text.toString().replaceAll(TOKEN + "(.*)\n", "<$1>"));
        }
    }

    @Override
    public void data(byte[] bytes, int offset, int length) {
        seen.append(new String(bytes, offset, length, US_ASCII));
    }

    @Override
    public void mark(String words) {
        seen.append('<').append(words).append('>');
    }

    @Override
    public void closed() {}
}
