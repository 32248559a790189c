package hpcplay.history.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The fixed parts of stored scripts. */
final class Resources {
    private Resources() {}

    /** The script's text, less its first line, which is there for the linter. */
    static String text(String name) {
        try (InputStream stream = requireNonNull(Resources.class.getResourceAsStream(name))) {
            String text = new String(stream.readAllBytes(), UTF_8);
            return text.substring(text.indexOf('\n') + 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
