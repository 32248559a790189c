package hpcplay.template;

import hpcplay.source.InputException;
import hpcplay.source.SourceFiles;
import hpcplay.template.eval.NameCheck;
import hpcplay.template.eval.Scope;
import hpcplay.template.eval.VariablesView;
import hpcplay.template.lookup.Lookups;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Containers;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.Types;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.template.syntax.Dialect;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Dict;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Unknown;
import hpcplay.value.Values;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Evaluates templates against one set of variables. It is cheap to make and keeps nothing between calls. Every failure
 * is a {@link TemplateException}.
 */
public final class Templar {
    /** The variable that carries the setting {@code ansible_managed}, whose placeholders each file fills in. */
    public static final String MANAGED_FORMAT = "hpcplay_ansible_managed";

    private final Variables variables;
    private final SearchPath searchPath;
    private final Optional<SharedResults> shared;

    public Templar(Variables variables, SearchPath searchPath) {
        this(variables, searchPath, Optional.empty());
    }

    /** All that share results must have the same search path. */
    public Templar(Variables variables, SearchPath searchPath, Optional<SharedResults> shared) {
        this.shared = shared;
        this.variables = variables;
        this.searchPath = searchPath;
    }

    /**
     * Evaluates every template at any depth. What is omitted is dropped from its list or mapping, and returned if it is
     * the whole value. Secret and unknown values stay marked where they are.
     */
    public Value resolve(Value written) {
        if (written instanceof Text || written instanceof Bool || written instanceof Value.None) return written;
        Function<Variables, Value> evaluation = seen -> {
            Scope scope = new Scope(seen, searchPath);
            return guarded(Origin.of("variables"), () -> Containers.settle(resolve(written, scope)));
        };
        return written instanceof Value.Template ? once(written, variables, evaluation) : evaluation.apply(variables);
    }

    /** Evaluates an expression that has no delimiters, and resolves the result. */
    public Value evaluate(String expression, Origin origin) {
        return once(
                List.of(expression, origin),
                variables,
                seen -> guarded(
                        origin, () -> Containers.settle(new Scope(seen, searchPath).evaluate(expression, origin))));
    }

    /** Decides one {@code when} entry: true, false or unknown, and never secret. */
    public Value condition(Value written, Origin origin) {
        Value result = Values.reveal(conditionValue(Values.reveal(written), origin));
        if (result instanceof Bool || result instanceof Unknown) return result;
        String advice = result instanceof Text
                ? "compare it, or convert it with '| bool'"
                : "compare it, or test it with 'is truthy'";
        String problem = "a condition must be true or false, and this one is of type " + Types.name(result);
        throw new TemplateException(origin, problem + "; " + advice, false);
    }

    /** Renders a Jinja2 or Mustache file to text, which may be unknown, secret or both. */
    public Value render(Path file, RenderOptions options, Map<String, Value> extraVariables) {
        return once(
                List.of(file, options),
                new Overlaid(extraVariables, variables),
                seen -> guarded(
                        SourceFiles.origin(file),
                        () -> Scope.asText(new Scope(seen, searchPath).render(file, options.checked(), Map.of()))));
    }

    /**
     * What {@code with_<lookup>} loops over; a single unknown item if that is unknown. The subfolder is the one that the
     * task's module reads from, in which {@code first_found} looks.
     */
    public List<Value> query(String lookup, Value writtenTerms, Origin origin, String subfolder) {
        Scope scope = new Scope(variables, searchPath, subfolder);
        Value found = guarded(origin, () -> Containers.settle(Lookups.loop(lookup, scope.adopt(writtenTerms), scope)));
        if (Scope.isUnknown(found)) return List.of(Value.UNKNOWN);
        Inspector inspector = new Inspector();
        return inspector.items(found).stream().map(inspector::mark).toList();
    }

    /** All variables as a lazy mapping, whose values are evaluated in this scope whoever reads them. */
    public Dict view() {
        return new Dict(new VariablesView(variables, searchPath));
    }

    public static Set<String> lookupNames() {
        return Lookups.ALL.names();
    }

    /** A message for each filter, test or lookup that the template names and that does not exist. */
    public static List<String> unknownNames(Value.Template template) {
        return NameCheck.unknownNames(template.source(), template.origin(), Dialect.INLINE);
    }

    public static List<String> unknownNamesInExpression(String expression, Origin origin) {
        return NameCheck.unknownNames(expression, origin, isTemplate(expression) ? Dialect.INLINE : Dialect.EXPRESSION);
    }

    private Value once(Object source, Variables given, Function<Variables, Value> evaluation) {
        return shared.isPresent() ? shared.get().get(source, given, evaluation) : evaluation.apply(given);
    }

    private Value resolve(Value written, Scope scope) {
        if (written instanceof Value.Template template) {
            return guarded(template.origin(), () -> Containers.settle(scope.evaluate(template)));
        }
        if (written instanceof Value.Encrypted) return scope.adopt(written);
        if (written instanceof Value.Secret secret && secret.revealed() instanceof Value.Template template)
            Scope.checkSecret(template);
        return Containers.view(written, item -> resolve(item, scope));
    }

    private Value conditionValue(Value written, Origin origin) {
        if (written instanceof Value.Template template && isTemplate(template.source())) {
            return resolve(new Value.Template(template.source().strip(), template.origin()));
        }
        if (!(written instanceof Text || written instanceof Value.Template)) return written;
        String expression = PythonText.str(written);
        if (expression.isBlank()) throw new TemplateException(origin, "the condition is empty", false);
        return evaluate(expression, origin);
    }

    private static boolean isTemplate(String condition) {
        String text = condition.strip();
        return (text.startsWith("{{") || text.startsWith("{%")) && (text.endsWith("}}") || text.endsWith("%}"));
    }

    private Value guarded(Origin origin, Supplier<Value> evaluation) {
        try {
            return Budget.within(() -> variables.hostsMatching("all").size(), evaluation);
        } catch (TemplateException e) {
            throw e;
        } catch (UndefinedUse e) {
            throw e.asError(origin);
        } catch (InputException e) {
            throw new TemplateException(e.origin(), e.problem(), false);
        } catch (Problem e) {
            throw new TemplateException(origin, String.valueOf(e.getMessage()), false);
        } catch (StackOverflowError e) {
            throw new TemplateException(
                    origin, "the expression, its data or a regular expression recurses too deeply", false);
        } catch (OutOfMemoryError e) {
            throw new TemplateException(origin, "the result is too large for the memory", false);
        } catch (RuntimeException e) {
            throw new TemplateException(origin, e);
        }
    }
}
