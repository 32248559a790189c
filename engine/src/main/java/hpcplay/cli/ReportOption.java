package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcplay.history.PrivateFiles;
import hpcplay.history.RunRecord;
import hpcplay.history.page.ReportPage;
import hpcplay.report.Colour;
import hpcplay.source.SourceFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Writes a record as a page. */
final class ReportOption {
    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write an HTML page with the results, diffs, failures and times.")
    private @Nullable Path file;

    boolean wanted() {
        return file != null;
    }

    /** Found out before a run, and not after it. */
    void check() {
        if (file == null) return;
        // '--report site.yml' is an easy slip.
        if (!file.toString().matches("(?is).*\\.html?"))
            throw new UsageException("--report takes a name that ends in .html, not '" + file + "'");
        if (Files.isDirectory(file) || !Files.isWritable(PrivateFiles.folder(SourceFiles.folderOf(file))))
            throw new UsageException(
                    "cannot write the report " + file + "; name a file in a folder that you can write to");
    }

    /** The page is private, as the record is: it quotes the hosts' files. */
    void write(Supplier<RunRecord> record, Surroundings surroundings) {
        if (file == null) return;
        PrivateFiles.write(file, ReportPage.of(record.get()).getBytes(UTF_8), "rw-------");
        surroundings.out().line(Colour.PLAIN, "Wrote the report " + file);
    }
}
