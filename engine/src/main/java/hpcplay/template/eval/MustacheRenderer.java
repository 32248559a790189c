package hpcplay.template.eval;

import com.github.mustachejava.MustacheException;
import com.github.mustachejava.SpecMustacheFactory;
import com.github.mustachejava.TemplateContext;
import hpcplay.source.SourceFiles;
import hpcplay.source.Vault;
import hpcplay.template.RenderOptions;
import hpcplay.template.TemplateException;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Renders a {@code .mustache} file: unescaped, and with partials from the file's own folder only. */
final class MustacheRenderer extends SpecMustacheFactory {
    private MustacheRenderer(Path folder, MustacheValues values) {
        super(name -> partial(folder, name));
        setObjectHandler(values);
    }

    static Value render(Path file, RenderOptions options, Scope scope) {
        Path folder = SourceFiles.folderOf(file);
        MustacheValues values = new MustacheValues(scope);
        Writer text = new BoundedText();
        try {
            new MustacheRenderer(folder, values)
                    .compile(
                            new StringReader(scope.searchPath().vault().read(file)), String.valueOf(file.getFileName()))
                    .execute(text, Value.NONE);
        } catch (MustacheException e) {
            throw located(e, file, folder);
        }
        return values.mark(text.toString().replaceAll("\r?\n", options.newlineSequence()));
    }

    @Override
    public void encode(String value, Writer writer) {
        try {
            writer.write(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Reader partial(Path folder, String name) {
        Path file = folder.resolve(name).normalize();
        if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
            throw new Problem("the partial '" + name + "' is not a file in the template's folder");
        }
        if (Vault.isEncrypted(file))
            throw new Problem("the partial '" + name + "' is encrypted; only a whole template can be");
        return new StringReader(SourceFiles.read(file));
    }

    /** The library wraps a failure in exceptions of its own, which know the tag's line. */
    private static RuntimeException located(MustacheException failure, Path file, Path folder) {
        Origin origin = SourceFiles.origin(file);
        Throwable cause = failure;
        while (cause instanceof MustacheException wrapper) {
            TemplateContext context = wrapper.getContext();
            if (context != null)
                origin = new Origin(
                        SourceFiles.origin(folder.resolve(context.file())).file(), context.line(), 1);
            if (wrapper.getCause() == null) break;
            cause = wrapper.getCause();
        }
        if (cause instanceof UndefinedUse undefined) return undefined.at(origin);
        if (cause instanceof TemplateException error) return error;
        return new TemplateException(origin, String.valueOf(cause.getMessage()).replaceFirst(" @\\[.*]$", ""), false);
    }

    private static final class BoundedText extends Writer {
        private final StringBuilder text = new StringBuilder();

        @Override
        public void write(char[] characters, int start, int count) {
            Budget.step();
            Limits.characters((double) text.length() + count);
            text.append(characters, start, count);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}

        @Override
        public String toString() {
            return text.toString();
        }
    }
}
