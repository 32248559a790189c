package hpcplay.host.system;

import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;

/**
 * What is at a URL, as the host fetches it: with curl, else wget, else the helper that apt brings. As an observation it
 * is the text, such as public keys. {@link #into} is for a command that needs it as a file.
 */
public record Download(String url, boolean validated) implements Observation<String> {
    public static final String NO_TOOL = "fetching from a URL needs curl or wget on the host; install one first";

    // The URL goes on standard input, because it may hold a password. apt-helper cannot take it so, and gets none.
    private static final String ROUTINE = """
            # download URL VALIDATED: prints what is at the URL. Its status is 127 if the host has no program for that.
            download() (
              insecure=''
              [ "$2" = true ] || insecure=yes
              server=${1#*://}
              if command -v curl >/dev/null; then
                printf '%s\\n' "$1" | sed 's/[\\\\"]/\\\\&/g; s/ /%20/g; s/.*/url = "&"/' |
                  curl --disable --config - --globoff --fail --silent --show-error --location \\
                    --connect-timeout 60 --speed-limit 1 --speed-time 60 ${insecure:+--insecure}
              elif command -v wget >/dev/null; then
                { said=$(printf '%s\\n' "$1" | wget --input-file=- --output-document=- --tries=1 --timeout=60 \\
                  ${insecure:+--no-check-certificate} 2>&1 >&3); } 3>&1 && exit
                printf '%s\\n' "$said" | grep . | tail -n 2 >&2
                exit 1
              elif [ -x /usr/lib/apt/apt-helper ] && case ${server%%/*} in *@*) false ;; esac; then
                folder=$(mktemp -d) || exit
                trap 'rm -rf -- "$folder"' EXIT
                /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root -o Acquire::Retries=0 \\
                  -o Acquire::http::Timeout=60 -o "Acquire::https::Verify-Peer=$2" -o "Acquire::https::Verify-Host=$2" \\
                  download-file -- "$1" "$folder/file" </dev/null >&2 && cat "$folder/file"
              else
                echo '""" + NO_TOOL + """
            ' >&2
                exit 127
              fi
            )""";

    public Download {
        if (url.chars().anyMatch(Character::isISOControl))
            throw new HostFailure("a URL cannot hold a line break or another control character");
    }

    /** Stores it in a file, given as a path or as shell text for one word. A failure may leave a part there. */
    public Shell into(Object file) {
        return Shell.script("{} >{}", script(), file);
    }

    /** As {@link #into}, with the URL as a line on standard input, so that it is no part of the script. */
    public Shell fedInto(Object file) {
        return Shell.script("IFS= read -r url && download \"$url\" {} >{}", validated, file)
                .using(ROUTINE);
    }

    @Override
    public Shell script() {
        return Shell.of("download", url, String.valueOf(validated)).using(ROUTINE);
    }

    @Override
    public String parse(Reply reply) {
        if (reply.lacksProgram()) throw HostFailure.missing(NO_TOOL);
        if (!reply.succeeded()) throw HostFailure.missing("cannot fetch from the URL: " + reply.complaint());
        return reply.stdout();
    }
}
