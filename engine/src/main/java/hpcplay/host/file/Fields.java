package hpcplay.host.file;

import hpcplay.host.HostFailure;
import hpcplay.transport.Reply;
import hpcplay.value.LosslessText;
import java.util.Arrays;

/** Reads a reply whose fields each end in a NUL, the one byte that no path holds. */
final class Fields {
    private final Reply reply;
    private final byte[] bytes;
    private int position;

    Fields(Reply reply) {
        if (reply.cut()) throw new HostFailure("the host's answer about these files is too large; ask for fewer");
        if (!reply.succeeded()) throw failure(reply);
        this.reply = reply;
        this.bytes = reply.stdoutBytes();
    }

    boolean hasNext() {
        return position < bytes.length;
    }

    String next() {
        int start = position;
        while (hasNext() && bytes[position] != 0) position++;
        if (!hasNext()) throw failure(reply);
        return LosslessText.decode(Arrays.copyOfRange(bytes, start, position++));
    }

    byte[] rest() {
        return Arrays.copyOfRange(bytes, position, bytes.length);
    }

    /** Standard output is never quoted, as it may hold a file's content. */
    private static HostFailure failure(Reply reply) {
        String said = reply.stderr().strip();
        return new HostFailure(said.isEmpty() ? "the host's answer about a file is incomplete" : said);
    }
}
