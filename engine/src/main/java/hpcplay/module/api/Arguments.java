package hpcplay.module.api;

import hpcplay.host.HostFailure;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A task's evaluated arguments, checked against its module's parameters. A null counts as not given. */
public final class Arguments {
    private final ModuleSpec spec;
    private final Map<String, Value> given = new LinkedHashMap<>();
    private final Map<String, Value> named = new LinkedHashMap<>();

    /** Checks the arguments, and throws a {@link HostFailure} at the first that is wrong. */
    public Arguments(ModuleSpec spec, Map<String, Value> written) {
        this.spec = spec;
        written.forEach(this::add);
        if (Values.reveal(given.getOrDefault("vtype", Value.NONE)).equals(Value.of("password"))) {
            given.replaceAll(
                    (name, value) -> spec.has(name, Parameter.Trait.SECRET_BY_TYPE) ? Values.secret(value) : value);
        }
        spec.problem(given.keySet()).or(() -> spec.conflict(given.keySet())).ifPresent(Arguments::refuse);
    }

    /** The value of a parameter that is required or has a default. Secrets are revealed. */
    public <T> T get(Parameter<T> parameter) {
        return find(parameter).orElseThrow(() -> new HostFailure(spec.name() + " needs '" + parameter.name() + "'"));
    }

    /** The value, or else the default. Secrets are revealed. */
    public <T> Optional<T> find(Parameter<T> parameter) {
        return marked(parameter).map(parameter::read).or(parameter::fallback);
    }

    /** The value as given, with its secret marks. */
    public Optional<Value> marked(Parameter<?> parameter) {
        return Optional.ofNullable(given.get(parameter.name()));
    }

    public boolean isSecret(Parameter<?> parameter) {
        return marked(parameter).filter(Values::containsSecret).isPresent();
    }

    /** The values of the declared parameters that hold a secret. */
    public List<Value> secrets() {
        return given.values().stream().filter(Values::containsSecret).toList();
    }

    /** The arguments that the user named, with their secret marks. */
    public Map<String, Value> named() {
        return new LinkedHashMap<>(named);
    }

    /** Whether the module cannot plan, because an argument is known only after apply. */
    public boolean unknown() {
        return spec.parameters().stream()
                .filter(parameter -> !parameter.is(Parameter.Trait.MAY_BE_UNKNOWN))
                .anyMatch(parameter ->
                        marked(parameter).filter(Values::containsUnknown).isPresent());
    }

    private void add(String name, Value value) {
        spec.problem(name, value).ifPresent(Arguments::refuse);
        Parameter<?> parameter = spec.parameter(name).orElse(null);
        if (parameter == null) {
            named.put(name, value);
        } else if (!(Values.reveal(value) instanceof Value.None)) {
            given.put(parameter.name(), parameter.marked(value));
        }
    }

    private static void refuse(String problem) {
        throw new HostFailure(problem);
    }
}
