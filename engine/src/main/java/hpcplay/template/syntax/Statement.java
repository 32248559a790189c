package hpcplay.template.syntax;

import java.util.List;
import java.util.Optional;

/** The part of a template that writes output or steers it. A target is a name, a tuple or an attribute. */
public sealed interface Statement {
    record Print(Expression value) implements Statement {}

    record Do(Expression value) implements Statement {}

    record Assign(Expression target, Expression value) implements Statement {}

    record If(Expression condition, List<Step> then, List<Step> otherwise) implements Statement {}

    record For(
            Expression target,
            Expression items,
            Optional<Expression> condition,
            boolean recursive,
            List<Step> body,
            List<Step> otherwise)
            implements Statement {}

    /** {@code break} or {@code continue}. */
    record Jump(boolean leavesLoop) implements Statement {}

    record With(List<Assign> assignments, List<Step> body) implements Statement {}

    record Include(Expression file, boolean ignoreMissing, boolean withContext) implements Statement {}

    record Extends(Expression file) implements Statement {}

    record Block(String name) implements Statement {}
}
