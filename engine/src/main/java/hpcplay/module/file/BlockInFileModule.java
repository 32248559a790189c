package hpcplay.module.file;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import java.util.Optional;

/** Keeps a block of text between two marker lines in a file. */
public final class BlockInFileModule implements TaskModule {
    private static final String MARK = "{mark}";

    private static final Parameter<String> BLOCK = Parameter.text(
                    "block", "The text between the markers. If it is empty, the block is removed.")
            .aliases("content")
            .orElse("");
    private static final Parameter<String> MARKER = Parameter.text(
                    "marker", "The marker lines; {mark} stands for 'marker_begin' and 'marker_end'.")
            .orElse("# " + MARK + " ANSIBLE MANAGED BLOCK");
    private static final Parameter<String> BEGIN =
            Parameter.text("marker_begin", "The first marker's {mark}.").orElse("BEGIN");
    private static final Parameter<String> END =
            Parameter.text("marker_end", "The second marker's {mark}.").orElse("END");
    private static final Parameter<Boolean> PREPEND_NEWLINE = Parameter.bool(
                    "prepend_newline", "Keep a blank line before the block, unless it starts the file.")
            .orElse(false);
    private static final Parameter<Boolean> APPEND_NEWLINE = Parameter.bool(
                    "append_newline", "Keep a blank line after the block, unless it ends the file.")
            .orElse(false);

    private static final ModuleSpec SPEC = ModuleSpec.of(
                    "blockinfile",
                    "Keep a marked block of text in a file, or out of it.",
                    EditedFile.PATH,
                    EditedFile.PRESENT,
                    EditedFile.CREATE,
                    BLOCK,
                    MARKER,
                    BEGIN,
                    END,
                    PREPEND_NEWLINE,
                    APPEND_NEWLINE,
                    Anchor.AFTER,
                    Anchor.BEFORE)
            .plus(FileParameters.ATTRIBUTES)
            .plus(FileParameters.WRITING)
            .atMostOneOf(Anchor.AFTER, Anchor.BEFORE);

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean isRehearsed() {
        return true;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        String begin = arguments.get(MARKER).replace(MARK, arguments.get(BEGIN));
        String end = arguments.get(MARKER).replace(MARK, arguments.get(END));
        if (begin.equals(end) || (begin + end).contains("\n")) {
            throw new HostFailure("the markers must be two different single lines, or the block cannot be found again;"
                    + " put {mark} in 'marker'");
        }
        EditedFile file = new EditedFile(arguments, context);
        if (file.isDirectory()) return file.notAFile();
        boolean present = arguments.get(EditedFile.PRESENT);
        if (file.isLacking()) return file.lacking(EditedFile.CREATE_ADVICE);
        String before = file.textOrNew();
        if (!present && !file.exists()) return Step.done(Result.ok().with("msg", "file not present"));
        Lines lines = new Lines(before);
        Optional<Integer> old = cut(lines, begin, end);
        boolean wanted = present && !arguments.get(BLOCK).isEmpty();
        if (wanted) {
            String block = begin + "\n" + Lines.ended(arguments.get(BLOCK)) + end + "\n";
            insert(lines, old.orElseGet(() -> Anchor.of(arguments).placeBlock(lines)), block, arguments);
        }
        if (file.exists() && lines.text().equals(before)) return file.keep(Result.ok());
        String done = wanted ? "Block inserted" : "Block removed";
        return file.write(lines.text(), Result.ok().with("msg", file.exists() ? done : "File created"), "backup_file");
    }

    /** Takes the block out, and tells where it was. */
    private static Optional<Integer> cut(Lines lines, String begin, String end) {
        Optional<Integer> one = lines.find(line -> Lines.bare(line).equals(begin), false);
        Optional<Integer> other = lines.find(line -> Lines.bare(line).equals(end), false);
        if (one.isEmpty() || other.isEmpty()) return Optional.empty();
        int first = Math.min(one.get(), other.get());
        lines.remove(first, Math.max(one.get(), other.get()));
        return Optional.of(first);
    }

    private static void insert(Lines lines, int index, String block, Arguments arguments) {
        boolean gapBefore = arguments.get(PREPEND_NEWLINE)
                && index > 0
                && !lines.get(index - 1).equals("\n");
        boolean gapAfter = arguments.get(APPEND_NEWLINE)
                && index < lines.size()
                && !lines.get(index).equals("\n");
        lines.insert(index, (gapBefore ? "\n" : "") + block + (gapAfter ? "\n" : ""));
    }
}
