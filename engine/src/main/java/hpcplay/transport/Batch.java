package hpcplay.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Requests that are sent together. Only the last may stream its payload, because shells read ahead. */
record Batch(List<Request> requests, Shell text, Optional<Payload> streamed) {
    /** Bash reads its script a byte at a time, so past this size two more round trips are the cheaper way. */
    static final int INLINE_LIMIT = 32 << 10;

    private static final int TEXT_LIMIT = 4 << 20;

    /** The longest start of the list that makes a batch. */
    static Batch firstOf(List<Request> requests, Protocol protocol) {
        List<Shell> texts = new ArrayList<>();
        Optional<Payload> streamed = Optional.empty();
        long length = 0;
        while (texts.size() < requests.size() && streamed.isEmpty() && length < TEXT_LIMIT) {
            Request request = requests.get(texts.size());
            streamed = request.stdin().filter(payload -> payload.size() > INLINE_LIMIT);
            Shell text = streamed.map(payload -> protocol.streamedRequest(request.script(), payload.size()))
                    .orElseGet(() -> inline(request, protocol));
            texts.add(text);
            length += text.text().length();
        }
        return new Batch(requests.subList(0, texts.size()), Shell.lines(texts), streamed);
    }

    private static Shell inline(Request request, Protocol protocol) {
        return request.stdin()
                .map(payload -> protocol.request(request.script(), read(payload)))
                .orElseGet(() -> protocol.request(request.script()));
    }

    private static byte[] read(Payload payload) {
        try (InputStream source = payload.open()) {
            byte[] bytes = source.readNBytes(INLINE_LIMIT + 1);
            if (bytes.length != payload.size()) throw ShellInput.changedSize();
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
