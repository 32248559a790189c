package hpcplay.module.hpc.mirrors;

import hpcplay.host.HostFailure;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Parameter;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.module.hpc.Fields;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the variables of the role {@code mirrors} into the variable {@code mirrors_plan}, or refuses them. */
public final class MirrorPlanModule implements TaskModule {
    private static final Parameter<Value> PACKAGES = Parameter.any(
                    "mirror_packages", "A package repository, or a list of them.")
            .orElse(Value.Seq.EMPTY);
    private static final Parameter<String> REGISTRY =
            Parameter.text("mirror_registry", "The container registry.").orElse("");
    private static final Parameter<List<String>> REPLACED = Parameter.list(
                    "mirror_registry_for", "The registries that it stands in for.")
            .orElse(List.of());
    private static final Parameter<String> PROXY =
            Parameter.text("mirror_proxy", "The HTTP proxy.").orElse("");
    private static final Parameter<List<String>> NO_PROXY = Parameter.list(
                    "mirror_no_proxy", "The hosts that the site wants reached without it.")
            .orElse(List.of());
    private static final Parameter<List<String>> NODES = Parameter.list(
                    "nodes", "The names and addresses of the cluster's nodes.")
            .orElse(List.of());

    private static final List<String> KEYS = List.of("url", "suite", "components", "key", "trusted");
    private static final String HOST = "[\\w.:/-]+";

    private record Repository(Address address, Value fields) {}

    @Override
    public ModuleSpec spec() {
        return ModuleSpec.of(
                "mirror_plan",
                "Read where a node gets packages and images.",
                PACKAGES,
                REGISTRY,
                REPLACED,
                PROXY,
                NO_PROXY,
                NODES);
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        List<Repository> repositories = repositories(arguments.get(PACKAGES));
        Optional<Address> registry = address(arguments, REGISTRY, List.of("", "http", "https"), "registry.site:5000");
        Optional<Address> proxy = address(arguments, PROXY, List.of("http", "https"), "http://proxy.site:3128");
        List<String> mirrorHosts = Stream.concat(repositories.stream().map(Repository::address), registry.stream())
                .map(Address::host)
                .filter(host -> !host.isEmpty())
                .toList();
        List<String> direct = Stream.of(
                        List.of("localhost", "127.0.0.1"),
                        mirrorHosts,
                        hosts(arguments, NO_PROXY),
                        arguments.get(NODES).stream()
                                .filter(name -> name.matches(HOST))
                                .toList())
                .flatMap(List::stream)
                .distinct()
                .toList();
        Value plan = Fields.of(
                "repositories", repositories.stream().map(Repository::fields).toList(),
                "registry", registry.map(Address::location).orElse(""),
                "registry_is_plain",
                        registry.filter(found -> found.scheme().equals("http")).isPresent(),
                "replaced", hosts(arguments, REPLACED),
                "proxy", proxy.map(Address::url).orElse(""),
                "direct", direct);
        return Step.done(Result.ok().directing(new Directive.SetVariables(Map.of("mirrors_plan", plan))));
    }

    private static Optional<Address> address(
            Arguments arguments, Parameter<String> variable, List<String> schemes, String example) {
        return Optional.of(arguments.get(variable))
                .filter(text -> !text.isEmpty())
                .map(text -> {
                    Address address = Address.read(variable.name(), text, schemes, example);
                    if (text.contains("$")) throw new HostFailure(variable.name() + " cannot hold a '$'");
                    return address;
                });
    }

    private static List<String> hosts(Arguments arguments, Parameter<List<String>> variable) {
        for (String host : arguments.get(variable)) {
            if (!host.matches(HOST)) {
                throw new HostFailure("%s takes names and addresses, not '%s'".formatted(variable.name(), host));
            }
        }
        return arguments.get(variable).stream().distinct().toList();
    }

    private static List<Repository> repositories(Value written) {
        List<Repository> repositories = new ArrayList<>();
        for (Value entry : written instanceof Value.Seq list ? list.items() : List.of(written)) {
            if (entry.equals(Value.of(""))) continue;
            Value mapping = entry instanceof Value.Dict ? entry : Fields.of("url", entry);
            repositories.add(repository(new Fields("an entry of mirror_packages", mapping), repositories.size() + 1));
        }
        return repositories;
    }

    private static Repository repository(Fields entry, int number) {
        entry.refuseOtherKeys("mirror_packages", KEYS);
        Address address = Address.read(
                "mirror_packages", entry.text("url"), List.of("http", "https", "file"), "http://mirror.site/debian");
        String suite = entry.find("suite").map(PythonText::str).orElse("");
        if (!suite.matches("[\\w./-]*")) throw entry.wrong("suite", "a name such as trixie-security, or ./");
        List<String> components = entry.words("components").stream()
                .flatMap(words -> Stream.of(words.split(" +", -1)))
                .toList();
        if (!components.stream().allMatch(word -> word.matches("[\\w./-]+")))
            throw entry.wrong("components", "a list such as [main, contrib]");
        String key = entry.find("key").map(PythonText::str).orElse("");
        if (!key.isEmpty() && !key.startsWith("/")) throw entry.wrong("key", "the absolute path of a file");
        String name = "hpcplay-mirror-" + number;
        return new Repository(
                address,
                Fields.of(
                        "name", name,
                        "url", address.url(),
                        "suite", suite,
                        "components", components,
                        "key", key,
                        // apt tells a key's format by its extension.
                        "key_file", key.isEmpty() ? "" : name + (key.endsWith(".gpg") ? ".gpg" : ".asc"),
                        "trusted", entry.flag("trusted")));
    }
}
