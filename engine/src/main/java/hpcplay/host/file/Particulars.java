package hpcplay.host.file;

import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What only {@code stat} tells of a file, some of it from programs that a host may lack. The answer is empty for a
 * file that a dry run has only predicted.
 */
public record Particulars(HostPath path, boolean follow, boolean withMime, boolean withFlags)
        implements FileObservation<Optional<Particulars.Answer>> {
    private static final Pattern SIZES = Pattern.compile("(\\d+) (\\d+) (\\p{XDigit}+) (\\p{XDigit}+)");
    private static final Pattern MIME = Pattern.compile("(\\S+); charset=(\\S+)");
    private static final Pattern FLAGS = Pattern.compile("\\s*(\\d+) +(\\S+) ");

    /** The flags are lsattr's letters, and the version is its generation number. */
    public record Answer(
            long blocks,
            long blockSize,
            long deviceType,
            Optional<Mime> mime,
            Optional<String> version,
            String flags) {}

    public record Mime(String type, String charset) {}

    @Override
    public boolean mayBeAskedAhead() {
        return true;
    }

    @Override
    public Shell script() {
        Shell nothing = Shell.of("true");
        return Shell.script(
                "exec 2>/dev/null\n{}\nprintf '\\0'\n{}\nprintf '\\0'\n{}\nprintf '\\0'",
                Shell.of("stat", "-c", "%b %o %t %T").flag("-L", follow).operands(path),
                withMime
                        ? Shell.of("file", "-b", "--mime-type", "--mime-encoding")
                                .operands(path)
                        : nothing,
                withFlags ? Shell.of("lsattr", "-vd").operands(path) : nothing);
    }

    @Override
    public Optional<Answer> parse(Reply reply) {
        Fields fields = new Fields(reply);
        Matcher sizes = SIZES.matcher(fields.next());
        if (!sizes.lookingAt()) return Optional.empty();
        Optional<Matcher> mime = Optional.of(MIME.matcher(fields.next())).filter(Matcher::lookingAt);
        Optional<Matcher> flags = Optional.of(FLAGS.matcher(fields.next())).filter(Matcher::lookingAt);
        return Optional.of(new Answer(
                Long.parseLong(sizes.group(1)),
                Long.parseLong(sizes.group(2)),
                device(Long.parseLong(sizes.group(3), 16), Long.parseLong(sizes.group(4), 16)),
                mime.map(found -> new Mime(found.group(1), found.group(2))),
                flags.map(found -> found.group(1)),
                flags.map(found -> found.group(2).replace("-", "")).orElse("")));
    }

    @Override
    public Optional<Answer> predict(PredictedFiles files) {
        return files.isMade(path, follow) ? Optional.empty() : files.real(this);
    }

    /** Linux's makedev. Older versions of stat print only the two halves. */
    private static long device(long major, long minor) {
        return (major & 0xfff) << 8 | (major & ~0xfffL) << 32 | (minor & 0xff) | (minor & ~0xffL) << 12;
    }
}
