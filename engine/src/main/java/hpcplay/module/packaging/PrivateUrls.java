package hpcplay.module.packaging;

import hpcplay.host.system.Download;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** URLs with a login in them, which rpm, dnf and zypper would take only on their command lines. */
final class PrivateUrls {
    private PrivateUrls() {}

    static boolean hasLogin(String word) {
        return word.matches("(?s).*://[^/]*@.*");
    }

    /** The command, given its words with a downloaded file in the place of each such URL. */
    static Shell fetchedFor(List<String> words, boolean validated, Function<List<?>, Shell> command) {
        List<Object> given = new ArrayList<>();
        List<Shell> downloads = new ArrayList<>();
        for (String word : words) {
            if (!word.matches("\\w+://.*") || !hasLogin(word)) {
                given.add(word);
                continue;
            }
            Shell file = Shell.script("\"$fetched\"/{}.rpm", downloads.size());
            downloads.add(new Download(word, validated).into(file));
            given.add(file);
        }
        if (downloads.isEmpty()) return command.apply(words);
        return Shell.script("""
                (
                fetched=$(mktemp -d) || exit
                trap 'rm -rf "$fetched"' EXIT
                {} || exit
                ({})
                )""", Shell.all(downloads), command.apply(given));
    }
}
