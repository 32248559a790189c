package hpcplay.host.file;

import hpcplay.host.HostFailure;
import hpcplay.transport.Payload;
import hpcplay.value.LosslessText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A handle on the bytes of a file.
 *
 * @param checksum SHA-1, as in Ansible's results; empty for content that is known only after apply
 */
public record Content(Source source, long size, Optional<String> checksum, boolean secret) {
    /** The most that is read into memory, to be edited or returned. */
    public static final int READ_LIMIT = 8 << 20;

    public sealed interface Source {}

    /** Bytes that hpcplay has, in memory or in a file. */
    public record Held(Payload payload) implements Source {}

    /** A file on the host itself, so that its bytes need not travel. A temporary one is removed by its use. */
    public record OnHost(HostPath path, boolean temporary) implements Source {
        public OnHost(HostPath path) {
            this(path, false);
        }
    }

    /** Text of a dry run, with placeholders for what is known only after apply. */
    public record Unknown(String preview) implements Source {}

    public static Content of(String text) {
        return of(LosslessText.encode(text));
    }

    public static Content of(byte[] bytes) {
        return held(new InMemory(bytes));
    }

    /** A file of the machine that hpcplay runs on. It is streamed. */
    public static Content of(Path file) {
        try {
            return held(new LocalFile(file, Files.size(file)));
        } catch (IOException e) {
            throw new HostFailure("cannot read " + file + ": " + e);
        }
    }

    /** Bytes for a command, of which no checksum is needed. */
    public static Payload payloadOf(byte[] bytes) {
        return new InMemory(bytes);
    }

    public static Content unknown(String preview) {
        return new Content(new Unknown(preview), 0, Optional.empty(), false);
    }

    static Content onHost(HostPath path, long size, String checksum) {
        return new Content(new OnHost(path), size, Optional.of(checksum), false);
    }

    public static Content held(Payload payload) {
        return new Content(new Held(payload), payload.size(), Optional.of(Algorithm.SHA1.digest(payload)), false);
    }

    public Content secretIf(boolean condition) {
        return new Content(source, size, checksum, secret || condition);
    }

    public boolean known() {
        return checksum.isPresent();
    }

    public boolean sameAs(Content other) {
        return known() && checksum.equals(other.checksum);
    }

    public Optional<Payload> payload() {
        return source instanceof Held held ? Optional.of(held.payload()) : Optional.empty();
    }

    /** The bytes of content that is held, as that of {@link PathQuery#content} is. */
    public byte[] bytes() {
        if (!known()) throw HostFailure.missing("the file's content is known only after apply");
        if (size > READ_LIMIT) throw tooLarge("the file");
        try (InputStream bytes = payload().orElseThrow().open()) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new HostFailure("cannot read the source: " + e);
        }
    }

    public String text() {
        return LosslessText.decode(bytes());
    }

    /** Something computed from this content, as a result's field: unknown or secret if the content is. */
    public Value derived(Optional<?> data) {
        Value value = known() ? Values.from(data.orElse(null)) : Value.UNKNOWN;
        return secret ? Values.secret(value) : value;
    }

    static HostFailure tooLarge(Object what) {
        return new HostFailure(what + " is larger than " + (READ_LIMIT >> 20) + " MiB, the most that is read whole");
    }

    @Override
    public String toString() {
        return secret ? Value.Secret.MASK : size + " bytes";
    }

    private record LocalFile(Path file, long size) implements Payload {
        @Override
        public InputStream open() throws IOException {
            return Files.newInputStream(file);
        }
    }

    private static final class InMemory implements Payload {
        private final byte[] bytes;

        InMemory(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public InputStream open() {
            return new ByteArrayInputStream(bytes);
        }
    }
}
