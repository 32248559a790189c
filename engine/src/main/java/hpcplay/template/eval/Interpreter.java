package hpcplay.template.eval;

import hpcplay.template.SearchPath;
import hpcplay.template.TemplateException;
import hpcplay.template.runtime.Arguments;
import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.template.runtime.Inspector;
import hpcplay.template.runtime.Limits;
import hpcplay.template.runtime.Problem;
import hpcplay.template.runtime.UndefinedUse;
import hpcplay.template.syntax.Dialect;
import hpcplay.template.syntax.Expression;
import hpcplay.template.syntax.Statement;
import hpcplay.template.syntax.Step;
import hpcplay.value.Value;
import hpcplay.value.Value.Bool;
import hpcplay.value.Value.Omit;
import hpcplay.value.Value.Secret;
import hpcplay.value.Value.Seq;
import hpcplay.value.Value.Text;
import hpcplay.value.Value.Undefined;
import hpcplay.value.Value.Unknown;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs one template: its statements, and those of the files that it includes. */
final class Interpreter {
    private enum Flow {
        NEXT,
        BREAK,
        CONTINUE
    }

    private final Budget budget = Budget.current();
    private final Evaluator evaluator;
    private final Composition files;
    // A branch can reach any later output through 'set', so its marks go to the whole result.
    private boolean steeredBySecret;
    private boolean steeredByUnknown;

    Interpreter(Scope scope, SearchPath includePath) {

        this.evaluator = new Evaluator(scope, this);
        this.files = new Composition(this, includePath);
    }

    Value run(Source written) {
        budget.count(Work.LONG_STEP, 1);
        Output output = new Output();
        Source source = written.dialect() == Dialect.EXPRESSION ? written : written.withoutHeader();
        try {
            files.run(new Frame(null, source), output);
        } catch (UndefinedUse e) {
            // What was skipped might have defined it.
            if (!steeredByUnknown) throw e;
            output.print(Value.UNKNOWN);
        }
        Value result = source.restoreLineEnds(output.result());
        if (steeredByUnknown && !Scope.isUnknown(result)) {
            result = result instanceof Text text ? new Unknown(text.value()) : Value.UNKNOWN;
        }
        return steeredBySecret && !(result instanceof Omit) ? Values.secret(result) : result;
    }

    Composition files() {
        return files;
    }

    Value evaluate(Expression expression, Frame frame) {
        return evaluator.evaluate(expression, frame);
    }

    /** Notes that the rest of the template depends on this value. */
    void dependsOn(Value value) {
        if (value instanceof Undefined undefined) throw new UndefinedUse(undefined);
        steeredBySecret |= value instanceof Secret;
        steeredByUnknown |= Scope.isUnknown(value);
    }

    /** What a loop over the value gives; empty if that is unknown. */
    Optional<List<Value>> itemsOf(Value value) {
        Inspector inspector = new Inspector();
        Value items = inspector.apply("for", () -> new Seq(inspector.items(value)));
        dependsOn(items);
        if (Scope.isUnknown(items)) return Optional.empty();
        budget.count(Work.VALUE_READ, inspector.items(items).size());
        return Optional.of(inspector.items(items).stream().map(inspector::mark).toList());
    }

    Value capture(List<Step> body, Frame frame) {
        budget.count(Work.VALUE_MADE, 1);
        Output output = new Output();
        print(body, frame, output);
        return output.result();
    }

    void print(List<Step> body, Frame frame, Output output) {
        Limits.nested(() -> execute(body, frame, output));
    }

    private Flow execute(List<Step> body, Frame frame, Output output) {
        for (Step step : body) {
            try {
                budget.count(Work.STEP, 1);
                Flow flow = execute(step.statement(), frame, output);
                if (flow != Flow.NEXT) return flow;
            } catch (Problem e) {
                throw new TemplateException(
                        frame.source().originOf(step.offset()), String.valueOf(e.getMessage()), false);
            } catch (UndefinedUse e) {
                throw e.at(frame.source().originOf(step.offset()));
            }
        }
        return Flow.NEXT;
    }

    private Flow execute(Statement statement, Frame frame, Output output) {
        if (statement instanceof Statement.Print print) {
            output.print(evaluate(print.value(), frame));
        } else if (statement instanceof Statement.If branch) {
            Optional<Boolean> truth = truthOf(branch.condition(), frame);
            if (truth.isPresent()) return execute(truth.get() ? branch.then() : branch.otherwise(), frame, output);
            Skipped.statement(branch, frame, output);
        } else if (statement instanceof Statement.For loop) {
            return loop(loop, evaluate(loop.items(), frame), 0, frame, output);
        } else if (statement instanceof Statement.Assign assign) {
            frame.assign(assign.target(), evaluate(assign.value(), frame));
        } else if (statement instanceof Statement.Do action) {
            if (evaluate(action.value(), frame) instanceof Undefined undefined) throw new UndefinedUse(undefined);
        } else if (statement instanceof Statement.With with) {
            Frame inner = frame.child();
            with.assignments().forEach(assign -> inner.assign(assign.target(), evaluate(assign.value(), frame)));
            return execute(with.body(), inner, output);
        } else if (statement instanceof Statement.Jump jump) {
            return jump.leavesLoop() ? Flow.BREAK : Flow.CONTINUE;
        } else {
            files.execute(statement, frame, output);
        }
        return Flow.NEXT;
    }

    /** Empty if it is unknown. */
    private Optional<Boolean> truthOf(Expression condition, Frame frame) {
        Value value = evaluate(condition, frame);
        Inspector inspector = new Inspector();
        Value truth = inspector.apply("if", () -> Value.of(inspector.truth(value)));
        dependsOn(truth);
        return Values.reveal(truth) instanceof Bool flag ? Optional.of(flag.value()) : Optional.empty();
    }

    private Flow loop(Statement.For loop, Value source, int depth, Frame frame, Output output) {
        Optional<List<Value>> known = itemsOf(source).flatMap(all -> selected(loop, all, frame));
        if (known.isEmpty()) {
            Skipped.statement(loop, frame, output);
            return Flow.NEXT;
        }
        List<Value> items = known.get();
        if (items.isEmpty()) return execute(loop.otherwise(), frame.child(), output);
        Loop state = new Loop(items, depth, arguments -> recurse(loop, arguments, depth + 1, frame));
        for (int i = 0; i < items.size(); i++) {
            state.moveTo(i);
            Frame inner = iteration(loop, items.get(i), frame);
            inner.set("loop", state);
            if (execute(loop.body(), inner, output) == Flow.BREAK) break;
        }
        return Flow.NEXT;
    }

    private Optional<List<Value>> selected(Statement.For loop, List<Value> items, Frame frame) {
        if (loop.condition().isEmpty()) return Optional.of(items);
        List<Value> selected = new ArrayList<>();
        for (Value item : items) {
            Optional<Boolean> wanted = truthOf(loop.condition().get(), iteration(loop, item, frame));
            if (wanted.isEmpty()) return Optional.empty();
            if (wanted.get()) selected.add(item);
        }
        return Optional.of(selected);
    }

    private Frame iteration(Statement.For loop, Value item, Frame frame) {
        budget.count(Work.STEP, 1);
        Frame inner = frame.child();
        inner.assign(loop.target(), item);
        return inner;
    }

    private Value recurse(Statement.For loop, Arguments arguments, int depth, Frame frame) {
        if (!loop.recursive() || arguments.positional().size() != 1) {
            throw new Problem("loop(items) takes one list, and needs a 'for' that is marked 'recursive'");
        }
        Output output = Output.ofText();
        Limits.nested(() -> loop(loop, arguments.positional().get(0), depth, frame, output));
        return output.result();
    }
}
