package hpcplay.host.file;

import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Where and how an archive is unpacked. It goes into a private directory first, and each file is then renamed into its
 * place, with its owner and mode.
 *
 * @param directory as it is before
 * @param taken the archive's own directories at whose paths something is already
 * @param links those in the directory that members lie behind
 * @param mark a directory in it that is there from before the first member appears until the work is done
 * @param last whether the work is done when the members are in place
 */
public record Unpacking(
        PathState directory,
        List<HostPath> taken,
        List<HostPath> links,
        WantedAttributes wanted,
        boolean keepNewer,
        HostPath mark,
        boolean last) {

    /** The options of tar and unzip that concern what is in the directory, or name another. */
    private static final Pattern NEEDS_THE_DIRECTORY = Pattern.compile("-[a-zA-Z]*[kfnuhdgBCGPU].*"
            + "|--(keep|skip-old|no-overw|overw|backup|suffix|recursive-u|unlink|deref|dir|abs|listed|incr).*");

    private static final String MOVE_IN = """
            # move_in NAME [new]: moves what that directory of the unpacked tree holds into the one that the shell is in.
            # $taken lists the archive's own directories: those replace a file or a link, and bring their attributes.
            is_taken() { case $taken in *"//.$1//"*) ;; *) false ;; esac; }
            move_in() {
              from=/proc/self/fd/5/tree$1
              was=$(stat -c '%u:%g 0%04a @%.9Y' -- "$from") && chmod u+rwx -- "$from" || return
              for item in "$from"/* "$from"/.[!.]* "$from"/..?*; do
                entry=./${item##*/}
                if [ -L "$item" ] || [ ! -d "$item" ]; then
                  if [ -e "$item" ] && [ -d "$entry" ] && [ ! -L "$entry" ]; then rmdir -- "$entry" || return; fi
                  continue
                fi
                if is_taken "$1${entry#.}" && { [ -L "$entry" ] || [ ! -d "$entry" ]; }; then rm -f -- "$entry"; fi
                [ -d "$entry" ] || ! mv -TZ -- "$item" "$entry" 2>/dev/null || continue
                made=''
                [ -d "$entry" ] || { made=new && mkdir -- "$entry"; } || return
                (enter_directory "${PWD%/}${entry#.}" && move_in "$1${entry#.}" "$made") || return
              done
              find "$from" -mindepth 1 -maxdepth 1 ! -type d -exec mv "$moving" -t . -- {} + || return
              [ -n "${2-}" ] || is_taken "$1" || return 0
              [ -z "$owners" ] || ! is_root || chown -- "${was%% *}" . || return
              was=${was#* }
              chmod -- "${was% *}" . && touch -md "${was#* }" .
            }""";

    /** The directory that tar or unzip is given. A descriptor holds it, so no link can take its place. */
    Shell target(List<String> options) {
        return Shell.script(isStaged(options) ? "/proc/self/fd/5/tree" : "/proc/self/fd/5");
    }

    /** The whole script, around the call of tar or unzip, which empties {@code $taken} if it is unzip. */
    Shell around(Shell unpack, List<String> options) {
        List<Shell> lines = new ArrayList<>(List.of(Shell.script("start=$PWD")));
        links.forEach(link -> lines.add(Passage.check(link)));
        lines.add(FollowedLink.before(directory.via(), Passage.into(directory.path())));
        if (!isStaged(options)) {
            lines.add(onMark("mkdir", "-p"));
            lines.add(Shell.script("command exec 5<. && cd -- \"$start\" || exit\n{} || exit", unpack));
            if (last) lines.add(Shell.script("cd /proc/self/fd/5 && {}", onMark("rm", "-df")));
            return Shell.lines(lines);
        }
        lines.add(Scratch.entering(Shell.of("enter_scratch")));
        lines.add(Shell.script("command exec 5<. && mkdir tree && cd -- \"$start\" || exit"));
        lines.add(Shell.script(
                "taken={} moving={} owners={}",
                taken.stream()
                        .map(path -> ("./" + path.relativeTo(directory.path())).replaceFirst("/$", ""))
                        .collect(Collectors.joining("//", "//", "//")),
                keepNewer ? "-fuZ" : "-fZ",
                options.contains("--no-same-owner") || options.contains("-o") ? "" : "yes"));
        lines.add(Shell.script("{} || exit", unpack));
        lines.addAll(attributes());
        lines.add(Shell.script("enter_directly \"$outside\" || exit"));
        lines.add(onMark("mkdir", "-p"));
        lines.add(Passage.orRefuse(Shell.of("move_in", "").using(MOVE_IN), "not all members could be put in place"));
        if (last) lines.add(Shell.script("leave_scratch && trap - EXIT && {}", onMark("rm", "-df")));
        return Shell.lines(lines);
    }

    private boolean isStaged(List<String> options) {
        return directory.access().write() && options.stream().noneMatch(NEEDS_THE_DIRECTORY.asMatchPredicate());
    }

    private Shell onMark(String program, String option) {
        if (!directory.access().write()) return Shell.of("true");
        return Shell.script("{} || exit", Shell.of(program, option).operands("./" + mark.name()));
    }

    /** Directories, and a mode that chmod cannot read, are left to the changes that follow. */
    private List<Shell> attributes() {
        List<Shell> commands = new ArrayList<>();
        String ownership =
                wanted.owner().orElse("") + wanted.group().map(":"::concat).orElse("");
        if (!ownership.isEmpty()) {
            commands.add(Shell.script(
                    "find /proc/self/fd/5/tree ! -type d -exec chown -h -- {} {} + || exit", ownership, "{}"));
        }
        wanted.mode()
                .ifPresent(rule -> commands.add(
                        Shell.script("find /proc/self/fd/5/tree -type f -exec chmod -- {} {} +", rule, "{}")));
        return commands;
    }
}
