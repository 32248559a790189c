package hpcplay.template.eval;

import hpcplay.template.RenderOptions;
import hpcplay.template.TemplateException;
import hpcplay.template.builtin.Builtins;
import hpcplay.template.lookup.Lookups;
import hpcplay.template.runtime.Library;
import hpcplay.template.runtime.Problem;
import hpcplay.template.syntax.Dialect;
import hpcplay.template.syntax.Expression;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import java.util.List;
import java.util.stream.Stream;

/** Finds the filters, tests and lookups that a template names and that do not exist, without running it. */
public final class NameCheck {
    private NameCheck() {}

    /** One message a name; none if the source has a syntax error, which evaluation reports. */
    public static List<String> unknownNames(String text, Origin origin, Dialect dialect) {
        try {
            return new Source(text, origin, RenderOptions.DEFAULT, dialect)
                    .withoutHeader().parse().calls().stream()
                            .flatMap(NameCheck::unknownNames)
                            .distinct()
                            .toList();
        } catch (TemplateException | Problem | StackOverflowError e) {
            return List.of();
        }
    }

    private static Stream<String> unknownNames(Expression call) {
        if (call instanceof Expression.Test test) return check(Builtins.TESTS, test.name());
        if (call instanceof Expression.Filter filter) {
            return switch (Library.shortName(filter.name())) {
                case "map" -> check(Builtins.FILTERS, filter.arguments(), 0);
                case "select", "reject" -> check(Builtins.TESTS, filter.arguments(), 0);
                case "selectattr", "rejectattr" -> check(Builtins.TESTS, filter.arguments(), 1);
                default -> check(Builtins.FILTERS, filter.name());
            };
        }
        if (call instanceof Expression.Invocation invocation
                && invocation.callee() instanceof Expression.Name function
                && List.of("lookup", "query", "q").contains(function.name())) {
            return check(Lookups.ALL, invocation.arguments(), 0);
        }
        return Stream.empty();
    }

    private static Stream<String> check(Library library, List<Expression.Argument> arguments, int index) {
        if (index < arguments.size()
                && arguments.get(index).label().isEmpty()
                && arguments.get(index).value() instanceof Expression.Literal literal) {
            return check(library, PythonText.str(literal.value()));
        }
        return Stream.empty();
    }

    private static Stream<String> check(Library library, String name) {
        return library.has(name) ? Stream.empty() : Stream.of(library.unknown(name));
    }
}
