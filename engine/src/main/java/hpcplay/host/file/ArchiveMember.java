package hpcplay.host.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hpcplay.host.file.FileStatus.Kind;
import hpcplay.value.LosslessText;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One entry of an archive.
 *
 * @param type the first letter of its line in {@code ls -l}
 * @param target a symbolic link's, if the listing tells it
 */
public record ArchiveMember(String name, char type, long size, long modified, Optional<String> target) {
    private static final String QUOTED = "\"((?:[^\"\\\\]++|\\\\.)*+)\"";
    private static final Pattern TAR_LINE = Pattern.compile(
            "(.)\\S+ \\S+ +(\\d+)\\S* ([-\\d]+ [:\\d]+)\\S* +" + QUOTED + "(/?)(?: -> " + QUOTED + ")?.*");
    private static final Pattern ZIP_LINE =
            Pattern.compile("(.)\\S+ +\\S+ \\S+ +(\\d+) \\S+ \\S+ (\\d{8}\\.\\d{6}) (.*)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3}|.)");
    private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss");
    /** Zip keeps times to two seconds. */
    private static final int TIME_TOLERANCE = 2;

    /** Reads a line of tar's or unzip's listing; their headings give nothing. */
    static Optional<ArchiveMember> parse(String line) {
        Matcher tar = TAR_LINE.matcher(line);
        if (tar.matches()) {
            // A directory's last slash stands outside the quotes. Stripping components may leave it no name.
            String name = tar.group(4).isEmpty() ? "" : unescape(tar.group(4)) + tar.group(5);
            return Optional.of(of(tar, name, Optional.ofNullable(tar.group(6)).map(ArchiveMember::unescape)));
        }
        Matcher zip = ZIP_LINE.matcher(line);
        return zip.matches() ? Optional.of(of(zip, zip.group(4), Optional.empty())) : Optional.empty();
    }

    /** Whether this file is the member, unpacked. A regular file is judged by its size and time. */
    public boolean isUnpackedAs(FileStatus file) {
        if (type == 'd' || name.endsWith("/")) return file.kind() == Kind.DIRECTORY;
        if (type == 'l') return file.kind() == Kind.LINK;
        return type != '-' || (file.kind() == Kind.FILE && file.size() == size && hasTimeOf(file));
    }

    public boolean hasTimeOf(FileStatus file) {
        return Math.abs(file.times().modification() - modified) < TIME_TOLERANCE;
    }

    /** Whether something that is in the member's place stays there when newer files are kept. */
    public boolean isSupersededBy(FileStatus file) {
        return type != 'd' && file.kind() != Kind.DIRECTORY && file.times().modification() >= modified;
    }

    private static ArchiveMember of(Matcher line, String name, Optional<String> target) {
        LocalDateTime time = LocalDateTime.parse(line.group(3).replaceAll("\\D", ""), DIGITS);
        return new ArchiveMember(
                name,
                line.group(1).charAt(0),
                Long.parseLong(line.group(2)),
                time.toEpochSecond(ZoneOffset.UTC),
                target);
    }

    /** In the C locale tar writes each byte that is not printable ASCII as an escape. */
    private static String unescape(String quoted) {
        String bytes = ESCAPE.matcher(quoted).replaceAll(escape -> {
            String code = escape.group(1);
            if (code.length() > 1) return Character.toString(Integer.parseInt(code, 8));
            int control = "abtnvfr".indexOf(code);
            return control < 0 ? Matcher.quoteReplacement(code) : Character.toString('\007' + control);
        });
        return LosslessText.decode(bytes.getBytes(ISO_8859_1));
    }
}
