package hpcplay.template.eval;

import hpcplay.source.InputException;
import hpcplay.source.SourceFiles;
import hpcplay.source.Spelling;
import hpcplay.source.Vault;
import hpcplay.template.RenderOptions;
import hpcplay.template.SearchPath;
import hpcplay.template.TemplateException;
import hpcplay.template.Variables;
import hpcplay.template.runtime.Broken;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Environment;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.template.syntax.Dialect;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Value.Unknown;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One request's view of the variables: each template among them is evaluated when first needed, and once. */
public final class Scope implements Environment {
    private final Variables variables;
    private final SearchPath searchPath;
    private final String subfolder;
    private final IdentityHashMap<Value.Template, Value> evaluated = new IdentityHashMap<>();
    private final Set<Value.Template> running = Collections.newSetFromMap(new IdentityHashMap<>());

    public Scope(Variables variables, SearchPath searchPath) {
        this(variables, searchPath, "files");
    }

    public Scope(Variables variables, SearchPath searchPath, String subfolder) {
        this.subfolder = subfolder;
        this.variables = variables;
        this.searchPath = searchPath;
    }

    public static boolean isUnknown(Value value) {
        return value instanceof Unknown || (value instanceof Secret secret && isUnknown(secret.revealed()));
    }

    @Override
    public Value variable(String name) {
        return Broken.check(find(name)
                .orElseGet(() -> new Undefined(
                        "'" + name + "' is undefined", () -> Spelling.suggestion(name, variables.names()))));
    }

    /** The variable as {@link #adopt} gives it. */
    public Optional<Value> find(String name) {
        return variables.find(name).map(this::adopt);
    }

    @Override
    public Set<String> variableNames() {
        return variables.names();
    }

    @Override
    public List<String> hostsMatching(String pattern) {
        return variables.hostsMatching(pattern);
    }

    @Override
    public <T> T reachOut(Supplier<T> lookup) {
        return variables.reachOut(lookup);
    }

    @Override
    public SearchPath searchPath() {
        return searchPath;
    }

    @Override
    public String subfolder() {
        return subfolder;
    }

    /** A private, lazy view of written data, in which a template is its value, or undefined, or broken. */
    public Value adopt(Value written) {
        if (written instanceof Value.Template template) return adopt(valueOf(template));
        if (written instanceof Value.Encrypted encrypted) return decrypt(encrypted);
        if (written instanceof Secret secret && secret.revealed() instanceof Value.Template template) {
            try {
                checkSecret(template);
            } catch (TemplateException e) {
                return new Broken(e);
            }
        }
        Value view = Containers.view(written, this::adopt);
        boolean failed = view instanceof Secret secret
                && (secret.revealed() instanceof Undefined || secret.revealed() instanceof Broken);
        return failed ? ((Secret) view).revealed() : view;
    }

    /** The result may be lazy. An undefined result is thrown. */
    public Value evaluate(Value.Template template) {
        return run(new Source(template.source(), template.origin(), RenderOptions.DEFAULT, Dialect.INLINE));
    }

    public Value evaluate(String expression, Origin origin) {
        return run(new Source(expression, origin, RenderOptions.DEFAULT, Dialect.EXPRESSION));
    }

    @Override
    public Value render(Path file, RenderOptions options, Map<String, Value> extraVariables) {
        Value rendered = renderUnmarked(file, options, extraVariables);
        return Vault.isEncrypted(file) ? Values.secret(rendered) : rendered;
    }

    private Value renderUnmarked(Path file, RenderOptions options, Map<String, Value> extraVariables) {
        Budget.spend(Work.FILE, 1);
        Scope scope = new Scope(new FileVariables(variables, file, extraVariables), searchPath);
        if (file.toString().endsWith(".mustache")) return MustacheRenderer.render(file, options, scope);
        List<Path> folders = new ArrayList<>(searchPath.folders());
        folders.add(SourceFiles.folderOf(file));
        Source source = new Source(searchPath.vault().read(file), SourceFiles.origin(file), options, Dialect.FILE);
        if (source.isPlainText()) return Value.of(source.text());
        return new Interpreter(
                        scope,
                        new SearchPath(folders, searchPath.reader(), searchPath.secretReader(), searchPath.vault()))
                .run(source);
    }

    /** A rendered file's content. A file that prints one value and nothing else has rendered to that value. */
    public static Value asText(Value rendered) {
        Output output = Output.ofText();
        output.print(rendered);
        return output.result();
    }

    private Value run(Source source) {
        Value result = Budget.within(
                () -> variables.hostsMatching("all").size(), () -> new Interpreter(this, searchPath).run(source));
        if (!Types.NOTHING.equals(result)) return result;
        throw new TemplateException(source.origin(), "the value is an 'if' that was false; give it an 'else'", false);
    }

    private static Value decrypt(Value.Encrypted encrypted) {
        try {
            return Values.secret(encrypted.decryption().get());
        } catch (InputException e) {
            return new Broken(new TemplateException(e.origin(), e.problem(), false));
        }
    }

    private Value valueOf(Value.Template template) {
        Value value = evaluated.get(template);
        if (value != null) return value;
        if (!running.add(template)) {
            return new Broken(
                    new TemplateException(template.origin(), "this variable's value refers to itself", false));
        }
        try {
            value = evaluate(template);
        } catch (UndefinedUse e) {
            value = e.asValue();
        } catch (TemplateException e) {
            return new Broken(e);
        } finally {
            running.remove(template);
        }
        evaluated.put(template, value);
        return value;
    }

    /** Refuses a secret that does not parse, because the parser's message would quote a piece of it. */
    public static void checkSecret(Value.Template template) {
        try {
            new Source(template.source(), template.origin(), RenderOptions.DEFAULT, Dialect.INLINE)
                    .withoutHeader()
                    .parse();
        } catch (TemplateException | Problem e) {
            throw new TemplateException(
                    template.origin(),
                    "this secret is not a valid template; if it is plain text, write !unsafe before it",
                    false);
        }
    }
}
