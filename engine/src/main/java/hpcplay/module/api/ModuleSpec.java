package hpcplay.module.api;

import static java.util.stream.Collectors.joining;

import hpcplay.playbook.ModuleCatalog;
import hpcplay.source.InputException;
import hpcplay.source.Spelling;
import hpcplay.value.Origin;
import hpcplay.value.Plain;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A module's name and parameters. One that takes free-form text has a parameter named {@link #FREE_FORM}.
 *
 * @param takesAnyName whether it also takes parameters that the user names, as {@code set_fact} does
 */
public record ModuleSpec(
        String name, String summary, List<Parameter<?>> parameters, List<Rule> rules, boolean takesAnyName)
        implements ModuleCatalog.Signature {
    public static final String FREE_FORM = ModuleCatalog.FREE_FORM;

    /** At most one of the parameters may be given, and if {@code needed}, one must be. */
    public record Rule(List<Parameter<?>> among, boolean needed) {}

    public static ModuleSpec of(String name, String summary, Parameter<?>... parameters) {
        return new ModuleSpec(name, summary, List.of(parameters), List.of(), false);
    }

    /** Adds parameters that several modules share. */
    public ModuleSpec plus(List<Parameter<?>> shared) {
        List<Parameter<?>> all = new ArrayList<>(parameters);
        all.addAll(shared);
        return new ModuleSpec(name, summary, List.copyOf(all), rules, takesAnyName);
    }

    public ModuleSpec atMostOneOf(Parameter<?>... among) {
        return with(new Rule(List.of(among), false));
    }

    public ModuleSpec exactlyOneOf(Parameter<?>... among) {
        return with(new Rule(List.of(among), true));
    }

    public ModuleSpec takingAnyName() {
        return new ModuleSpec(name, summary, parameters, rules, true);
    }

    public Optional<Parameter<?>> parameter(String written) {
        for (Parameter<?> known : parameters) {
            if (known.isCalled(written)) return Optional.of(known);
        }
        return Optional.empty();
    }

    /** Whether it has a parameter of this name or alias, with this trait. */
    public boolean has(String written, Parameter.Trait trait) {
        return parameter(written).filter(known -> known.is(trait)).isPresent();
    }

    @Override
    public boolean declares(String parameter) {
        return parameter(parameter).isPresent();
    }

    @Override
    public Optional<String> problem(String parameter, Value written) {
        boolean named = takesAnyName && !parameter.equals(FREE_FORM);
        if (!declares(parameter) && !named) return Optional.of(unknown(parameter));
        boolean settled = !(written instanceof Value.None)
                && (Plain.isKnown(written)
                        || !Values.contains(
                                written,
                                part -> part instanceof Value.Template
                                        || part instanceof Value.Encrypted
                                        || part instanceof Value.Unknown));
        return parameter(parameter)
                .filter(known ->
                        settled && known.reader().apply(Values.reveal(written)).isEmpty())
                .map(known -> known.complaint(written));
    }

    @Override
    public Optional<String> problem(Collection<String> given) {
        for (Parameter<?> parameter : parameters) {
            if (parameter.is(Parameter.Trait.REQUIRED) && given.stream().noneMatch(parameter::isCalled)) {
                return Optional.of(name + " needs " + label(parameter));
            }
        }
        return rules.stream()
                .filter(rule -> rule.needed() && count(rule, given) == 0)
                .findFirst()
                .map(rule -> name + " needs one of " + labels(rule));
    }

    /** Arguments that one template gave all at once may hold text from a host, which must not be evaluated. */
    public void refuseComputedExpressions(Map<String, Value> computed, Origin origin) {
        computed.forEach((parameter, value) -> {
            if (has(parameter, Parameter.Trait.EXPRESSION) && Values.contains(value, Value.Text.class::isInstance)) {
                throw new InputException(
                        origin,
                        "text that a template gives is never evaluated; write '" + parameter + "' in the task itself");
            }
        });
    }

    /** Left to run time, because all but one of the parameters may turn out to be {@code omit}. */
    Optional<String> conflict(Collection<String> given) {
        return rules.stream()
                .filter(rule -> count(rule, given) > 1)
                .findFirst()
                .map(rule -> name + " takes only one of " + labels(rule));
    }

    private String unknown(String parameter) {
        if (parameter.equals(FREE_FORM)) return name + " takes only 'name=value' arguments; quote a value with spaces";
        List<String> names = parameters.stream()
                .flatMap(known -> Stream.concat(Stream.of(known.name()), known.aliases().stream()))
                .filter(known -> !known.equals(FREE_FORM))
                .sorted()
                .toList();
        String suggestion = Spelling.suggestion(parameter, names);
        return name + " has no parameter '" + parameter + "'"
                + (suggestion.isEmpty() ? "; it takes " + String.join(", ", names) : suggestion);
    }

    private static long count(Rule rule, Collection<String> given) {
        return rule.among().stream()
                .filter(parameter -> given.stream().anyMatch(parameter::isCalled))
                .count();
    }

    private static String labels(Rule rule) {
        return rule.among().stream().map(ModuleSpec::label).collect(joining(", "));
    }

    private static String label(Parameter<?> parameter) {
        return parameter.name().equals(FREE_FORM) ? "free-form text" : "'" + parameter.name() + "'";
    }

    private ModuleSpec with(Rule rule) {
        List<Rule> more = new ArrayList<>(rules);
        more.add(rule);
        return new ModuleSpec(name, summary, parameters, List.copyOf(more), takesAnyName);
    }
}
