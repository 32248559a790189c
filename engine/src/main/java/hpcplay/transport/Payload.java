package hpcplay.transport;

import java.io.IOException;
import java.io.InputStream;

/** Bytes for a command's standard input, streamed so that size does not matter. */
public interface Payload {
    long size();

    InputStream open() throws IOException;
}
