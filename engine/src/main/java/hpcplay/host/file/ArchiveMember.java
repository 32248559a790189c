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
 */
public record ArchiveMember(String name, char type, long size, long modified) {
    private static final Pattern TAR_LINE =
            Pattern.compile("(.)\\S+ \\S+ +(\\d+)\\S* ([-\\d]+ [:\\d]+)\\S* +\"((?:[^\"\\\\]++|\\\\.)*+)\".*");
    private static final Pattern ZIP_LINE =
            Pattern.compile("(.)\\S+ +\\S+ \\S+ +(\\d+) \\S+ \\S+ (\\d{8}\\.\\d{6}) (.*)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3}|.)");
    private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss");
    /** Zip keeps times to two seconds. */
    private static final int TIME_TOLERANCE = 2;

    /** Reads a line of tar's or unzip's listing; their headings give nothing. */
    static Optional<ArchiveMember> parse(String line) {
        Matcher tar = TAR_LINE.matcher(line);
        if (tar.matches()) return Optional.of(of(tar, unescape(tar.group(4))));
        Matcher zip = ZIP_LINE.matcher(line);
        return zip.matches() ? Optional.of(of(zip, zip.group(4))) : Optional.empty();
    }

    /** Whether this file is the member, unpacked. A regular file is judged by its size and time. */
    public boolean isUnpackedAs(FileStatus file) {
        if (type == 'd' || name.endsWith("/")) return file.kind() == Kind.DIRECTORY;
        if (type == 'l') return file.kind() == Kind.LINK;
        return type != '-'
                || (file.kind() == Kind.FILE
                        && file.size() == size
                        && Math.abs(file.times().modification() - modified) < TIME_TOLERANCE);
    }

    private static ArchiveMember of(Matcher line, String name) {
        LocalDateTime time = LocalDateTime.parse(line.group(3).replaceAll("\\D", ""), DIGITS);
        return new ArchiveMember(
                name, line.group(1).charAt(0), Long.parseLong(line.group(2)), time.toEpochSecond(ZoneOffset.UTC));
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
