package hpcplay.host;

import hpcplay.host.file.Attributes;
import hpcplay.host.file.Content;
import hpcplay.host.file.ContentDifference;
import hpcplay.host.file.FileStatus.Kind;
import hpcplay.host.file.FollowedLink;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Mode;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathState;
import hpcplay.host.file.PredictedFiles;
import hpcplay.host.file.Scratch;
import hpcplay.host.file.Validator;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts a file in place whole, or not at all. The new file is made beside the old one under a random name that must not
 * exist, and is then handled through its descriptor, so that no link put in its place can redirect anything.
 *
 * @param orInPlace whether to overwrite an existing file, which can fail half way, if its directory takes no new one
 */
public record WriteFile(
        PathState before, Content content, Attributes attributes, Optional<Validator> validator, boolean orInPlace)
        implements FileChange {
    private static final Mode PRIVATE = new Mode(0600);
    private static final String DESCRIPTOR = "/proc/self/fd/3";

    /** Ansible's form. The microseconds stand where it has a process id. */
    private static final DateTimeFormatter BACKUP_SUFFIX = DateTimeFormatter.ofPattern(".SSSSSS.yyyy-MM-dd@HH:mm:ss~");

    private static final String RECEIVE = """
            # receive_file PATH [SIZE]: stores standard input in the private file $new beside PATH, open as descriptor 3.
            fail() { printf 'cannot write %s: %s\\n' "$path" "$1" >&2; exit 1; }
            receive_file() {
              start=$PWD
              enter_parent "$1"
              name_scratch
              new=${PWD%/}/${scratch#./}
              umask 077
              set -C
              trap 'rm -f -- "$new"' EXIT
              trap 'exit 1' HUP INT PIPE TERM
              command exec 3>"$scratch" || fail 'no file can be made in its directory'
              cat >&3 || fail 'the content could not be stored'
              read -r _ size </proc/self/fdinfo/3
              [ "$size" -eq "${2-$size}" ] || fail 'the content arrived incomplete'
            }
            from_start() { go_back && "$@" </dev/null 3>&-; }""";

    private static final String CREATE = """
            # create_file MV_OPTIONS: gives the received file its name.
            create_file() {
              mv "$@" -- "$scratch" "$entry" || fail 'the new file could not be renamed'
              trap - EXIT
            }""";

    private static final String REPLACE = """
            # replace_file COMMAND...: puts the received file in the old one's place. A mount point, such as a
            # container's /etc/hosts, can only be overwritten, and then the command sets its owner and mode.
            replace_file() {
              if error=$(LC_ALL=C mv -fT -- "$scratch" "$entry" 2>&1); then
                trap - EXIT
                return
              fi
              [ "${error##*: }" = 'Device or resource busy' ] || fail "$error"
              { rm -f -- "$scratch" && name_scratch && command exec 5>"$scratch" && rm -f -- "$scratch" &&
                cat -- "$entry" >&5; } || fail 'the old content could not be kept'
              "$@" || fail 'its owner or mode could not be set'
              cat /proc/self/fd/3 >|"$entry" || { cat /proc/self/fd/5 >|"$entry"; fail 'the content could not be stored'; }
            }""";

    private static final String CAN_REPLACE = """
            # can_replace PATH: fails if its directory takes no new file. On a full disk, overwriting would lose the old one.
            can_replace() (
              enter_parent "$1" 2>/dev/null
              name_scratch
              said=$(LC_ALL=C touch -- "$scratch" 2>&1) && { rm -f -- "$scratch"; return; }
              case $said in *'No space left on device' | *'uota exceeded') ;; *) return 1 ;; esac
            )""";

    public WriteFile(PathState before, Content content, Attributes attributes, Optional<Validator> validator) {
        this(before, content, attributes, validator, false);
    }

    /** An existing file keeps its owner and mode, and a new one follows the umask. */
    public static WriteFile of(PathState before, Content content) {
        return new WriteFile(before, content, before.attributesAs(Kind.FILE), Optional.empty());
    }

    /** Makes a dated copy beside the file. */
    public static WriteFile backupOf(PathState file) {
        String suffix = BACKUP_SUFFIX.format(LocalDateTime.now(ZoneId.systemDefault()));
        PathState copy = PathState.absent(HostPath.of(file.path() + suffix), file.surroundings())
                .reachedBy(file.followed().via());
        PathState original = file.followed();
        return new WriteFile(copy, original.readable(), original.existing().attributes(), Optional.empty());
    }

    public WriteFile with(Content other) {
        return new WriteFile(before, other, attributes, validator, orInPlace);
    }

    @Override
    public HostPath path() {
        return before.path();
    }

    @Override
    public Snapshot from() {
        return Snapshot.of(before);
    }

    @Override
    public Snapshot to() {
        return Snapshot.of(Kind.FILE, Snapshot.checksum(content), attributes);
    }

    @Override
    public Shell script() {
        if (!content.known()) {
            throw new HostFailure(
                    "cannot write " + path() + ": a task with 'check_mode: true' left its content unknown");
        }
        return script(List.of(content.size()));
    }

    /** For content that is supplied later, and whose size is as secret as the rest. */
    public Shell scriptForAnySize() {
        return script(List.of());
    }

    private Shell script(List<Long> size) {
        return FollowedLink.before(before.via(), write(size));
    }

    private Shell write(List<Long> size) {
        List<Shell> lines = new ArrayList<>(List.of(receive(path(), size)));
        validator.ifPresent(present -> lines.add(validate(present)));
        lines.addAll(orFail(attributeCommands()));
        lines.add(before.is(Kind.FILE) ? replace() : create());
        if (!orInPlace || !before.is(Kind.FILE)) return Shell.lines(lines);
        return Shell.script(
                "if {}; then\n{}\nelse\n{}\nfi",
                Scratch.naming(Shell.of("can_replace").arg(path())).using(CAN_REPLACE),
                Shell.lines(lines),
                overwrite(size));
    }

    private Shell overwrite(List<Long> size) {
        List<Shell> lines = new ArrayList<>();
        lines.add(receive(Shell.script("\"${TMPDIR:-/tmp}/\""), size));
        lines.add(Passage.to(path()));
        validator.ifPresent(present -> lines.add(validate(present)));
        lines.add(Passage.hold());
        lines.addAll(orFail(attributes.commandsFrom(before.existing().attributes(), Kind.FILE, Passage.HELD)));
        lines.add(Shell.script("cat {} >|{} || fail 'it could not be overwritten'", DESCRIPTOR, Passage.HELD));
        return Shell.lines(lines);
    }

    private Shell receive(Object beside, List<Long> size) {
        Shell receive =
                Scratch.naming(Shell.of("receive_file").arg(beside).args(size)).using(RECEIVE);
        return content.source() instanceof Content.OnHost file ? reading(file, receive) : receive;
    }

    private static Shell reading(Content.OnHost file, Shell receive) {
        return file.temporary()
                ? Shell.script("command exec <{} || exit\nrm -f -- {}\n{}", file.path(), file.path(), receive)
                : Shell.script("{} <{} || exit", receive, file.path());
    }

    private static List<Shell> orFail(List<Shell> attributeCommands) {
        return attributeCommands.stream()
                .map(command -> Shell.script("{} || fail 'its owner or mode could not be set'", command))
                .toList();
    }

    @Override
    public Optional<Payload> stdin() {
        return content.payload();
    }

    @Override
    public List<Difference> differences(Host host) {
        List<Difference> differences = new ArrayList<>(notes());
        if (before.is(Kind.FILE) || content.size() > 0 || !content.known()) {
            differences.add(ContentDifference.of(before, content, attributes.mode(), host));
        }
        return differences;
    }

    /** Its differences, but for those of the content. */
    public List<Difference> notes() {
        if (before.is(Kind.FILE))
            return attributes.differencesFrom(before.existing().attributes(), path());
        String replaced = before.status().map(old -> old.kind() + " -> ").orElse("new ");
        return List.of(new Difference.Note(path().toString(), replaced + "file, " + attributes));
    }

    @Override
    public void predict(PredictedFiles files) {
        files.write(before, content, attributes);
    }

    private Shell validate(Validator program) {
        Shell command = program.command(Shell.script("\"$new\""));
        if (content.secret() || attributes.mode().ownerOnly()) {
            return Shell.script("""
                    (from_start {}) >/dev/null 2>&1 ||
                      fail "failed to validate (exit status $?); the output is hidden, as it may quote a secret\"""", command);
        }
        return Shell.script("""
                said=$(from_start {} 2>&1) ||
                  fail "failed to validate (exit status $?)${said:+: $said}\"""", command);
    }

    private List<Shell> attributeCommands() {
        if (before.is(Kind.FILE) && before.access().read() && attributes.equals(before.attributesAs(Kind.FILE))) {
            // This also keeps access control lists, extended attributes and the SELinux label.
            return List.of(Shell.of("cp", "-P", "--attributes-only", "--preserve=all", "--no-preserve=timestamps")
                    .operands(Passage.ENTRY, DESCRIPTOR));
        }
        Attributes made = before.surroundings().fresh(Kind.FILE).with(PRIVATE);
        // The policy may give a new file another type than its directory's, so the old file's type is always set.
        if (before.is(Kind.FILE) && attributes.selinuxType().isPresent())
            made = new Attributes(made.owner(), made.group(), made.mode(), Optional.empty());
        return attributes.commandsFrom(made, Kind.FILE, DESCRIPTOR);
    }

    private Shell replace() {
        List<Shell> commands = attributes.commandsFrom(before.existing().attributes(), Kind.FILE, Passage.ENTRY);
        Shell replace = Shell.of("replace_file").using(REPLACE);
        if (commands.size() > 1)
            return Shell.script("set_attributes() {\n{}\n}\n{} set_attributes", Shell.all(commands), replace);
        return replace.arg(commands.isEmpty() ? Shell.of("true") : commands.get(0));
    }

    private Shell create() {
        // Where SELinux is on and the task names no type, -Z gives the one that the policy has for the path.
        boolean defaultType = attributes.selinuxType().isPresent()
                && attributes
                        .selinuxType()
                        .equals(before.attributesAs(Kind.FILE).selinuxType());
        return Shell.of("create_file", "-fT").flag("-Z", defaultType).using(CREATE);
    }
}
