package hpcplay.module.database;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.Passage;
import hpcplay.host.file.PathQuery;
import hpcplay.module.api.Parameter;
import hpcplay.source.ShellWords;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A database's dump on the host, compressed if its name says so. */
record DumpFile(HostPath path) {
    private static final Map<String, String> COMPRESSORS =
            Map.of("gz", "gzip", "bz2", "bzip2", "xz", "xz", "zst", "zstd");

    /** Options for the program that writes or reads the dump. */
    static Parameter<List<String>> words(String name, String help) {
        return Parameter.of(
                name, help, "words whose quotes are closed", value -> ShellWords.split(PythonText.str(value)));
    }

    /** Saves what the command prints. If that fails, an earlier dump stays in place. */
    Shell writing(Shell dump) {
        // sh has no pipefail, so a failed dump would go unnoticed in a pipe to the compressor.
        Shell pack = compressor()
                .map(program -> Shell.script("{} -c <\"$work/sql\" >\"$work/dump\"", program))
                .orElse(Shell.script("mv \"$work/sql\" \"$work/dump\""));
        return Shell.script("""
                (
                  {}
                umask 077
                  work=$(mktemp -d {}.XXXXXX) || exit
                  trap 'rm -rf "$work"' EXIT
                  {} >"$work/sql" && {} && mv -fT "$work/dump" {}
                )""", Passage.check(path.parent()), path, dump, pack, path);
    }

    /** Feeds the dump to the command. */
    Shell reading(Shell load, Host host) {
        if (!host.observe(PathQuery.status(path)).followed().exists())
            throw HostFailure.missing("there is no " + path + " on the host");
        return compressor()
                .map(program -> Shell.script("{} -t <{} && {} -dc <{} | {}", program, path, program, path, load))
                .orElse(Shell.script("{} <{}", load, path));
    }

    String extension() {
        return path.toString().substring(path.toString().lastIndexOf('.') + 1);
    }

    private Optional<String> compressor() {
        return Optional.ofNullable(COMPRESSORS.get(extension()));
    }
}
