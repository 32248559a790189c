package hpcplay.template.eval;

import hpcplay.template.syntax.Expression;
import hpcplay.template.syntax.Statement;
import hpcplay.template.syntax.Step;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Unknown;
import java.util.List;
import java.util.stream.Stream;

/** Stands in for a branch or loop that cannot run because what steers it is unknown. */
final class Skipped {
    private Skipped() {}

    /** Prints a placeholder, and makes unknown whatever the statement might have set. */
    static void statement(Statement statement, Frame frame, Output output) {
        forget(statement, frame, true);
        boolean wholeLines = bodies(statement).anyMatch(Skipped::endsWithLineEnd);
        output.print(new Unknown(
                Unknown.PLACEHOLDER + (wholeLines ? frame.source().options().newlineSequence() : "")));
    }

    private static void forget(Statement statement, Frame frame, boolean sameScope) {
        if (statement instanceof Statement.Assign assign) {
            boolean reaches = assign.target() instanceof Expression.Attribute attribute
                    ? attribute.target() instanceof Expression.Name owner && frame.find(owner.name()) != null
                    : sameScope;
            if (reaches) frame.assign(assign.target(), Value.UNKNOWN);
        }
        bodies(statement)
                .flatMap(List::stream)
                .forEach(step -> forget(step.statement(), frame, sameScope && statement instanceof Statement.If));
    }

    private static boolean endsWithLineEnd(List<Step> body) {
        if (body.isEmpty()) return false;
        Statement last = body.get(body.size() - 1).statement();
        if (last instanceof Statement.Print print && print.value() instanceof Expression.Literal data) {
            return PythonText.str(data.value()).endsWith("\n");
        }
        return bodies(last).anyMatch(Skipped::endsWithLineEnd);
    }

    private static Stream<List<Step>> bodies(Statement statement) {
        if (statement instanceof Statement.If branch) return Stream.of(branch.then(), branch.otherwise());
        if (statement instanceof Statement.For loop) return Stream.of(loop.body(), loop.otherwise());
        return statement instanceof Statement.With with ? Stream.of(with.body()) : Stream.empty();
    }
}
