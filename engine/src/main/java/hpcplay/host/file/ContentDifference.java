package hpcplay.host.file;

import hpcplay.host.Difference;
import hpcplay.host.Host;
import java.util.Optional;

/** Shows how a file's content would change: line by line where that is safe and useful, else in a phrase. */
public final class ContentDifference {
    private static final int LARGEST_SHOWN = 1 << 20;

    private ContentDifference() {}

    public static Difference of(PathState before, Content after, Mode modeAfter, Host host) {
        String subject = before.path().toString();
        Optional<FileStatus> old = before.status().filter(status -> status.kind() == FileStatus.Kind.FILE);
        boolean secret = after.secret()
                || modeAfter.ownerOnly()
                || old.filter(status -> status.mode().ownerOnly()).isPresent()
                || before.content().filter(Content::secret).isPresent();
        if (secret) return new Difference.Note(subject, "secret content changes");
        long oldSize = old.map(FileStatus::size).orElse(0L);
        String sizes = " content changes (" + oldSize + " -> " + after.size() + " bytes)";
        if (Math.max(oldSize, after.size()) > LARGEST_SHOWN) return new Difference.Note(subject, "large" + sizes);
        if (old.isPresent() && !before.access().read()) return new Difference.Note(subject, "unreadable" + sizes);
        String oldText = old.isPresent() ? text(before.content().orElseGet(() -> read(before.path(), host)), host) : "";
        String newText = text(after, host);
        return binary(oldText) || binary(newText)
                ? new Difference.Note(subject, "binary" + sizes)
                : new Difference.Lines(subject, oldText, newText);
    }

    private static String text(Content content, Host host) {
        if (content.source() instanceof Content.OnHost file) return text(read(file.path(), host), host);
        return content.source() instanceof Content.Unknown unknown ? unknown.preview() : content.text();
    }

    private static Content read(HostPath path, Host host) {
        return host.observe(PathQuery.content(path)).readable();
    }

    /** A lone surrogate stands for a byte that is not UTF-8. */
    private static boolean binary(String text) {
        return text.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE);
    }
}
