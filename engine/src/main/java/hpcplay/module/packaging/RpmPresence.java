package hpcplay.module.packaging;

import hpcplay.host.Host;
import java.util.List;
import java.util.Optional;

/** Which requests a host meets already. */
final class RpmPresence {
    private final RpmTool tool;
    private final Host host;

    RpmPresence(RpmTool tool, Host host) {
        this.tool = tool;
        this.host = host;
    }

    /** Those that are not known to be met. Only the package manager can tell what a pattern stands for. */
    List<RpmRequest> lacking(List<RpmRequest> requests) {
        List<RpmRequest> unnamed = requests.stream()
                .filter(request -> request.isPattern() || byName(request).isEmpty())
                .toList();
        host.prefetch(unnamed.stream()
                .filter(RpmPresence::mayBeProvided)
                .map(request -> new RpmProviders(request.name()))
                .toList());
        return unnamed.stream()
                .filter(request -> providers(request).isEmpty() || isRealPackage(request))
                .toList();
    }

    /** The installed packages that it names, or else those that provide it. */
    List<RpmPackage> meeting(RpmRequest request) {
        List<RpmPackage> named = byName(request);
        return named.isEmpty() ? providers(request) : named;
    }

    List<RpmPackage> byName(RpmRequest request) {
        List<RpmPackage> database = host.observe(new RpmDatabase());
        if (request.kind() != RpmRequest.Kind.FILE) return request.among(database);
        RpmPackage offered = inFile(request).orElseGet(request::presumed);
        return database.stream().filter(offered::equals).toList();
    }

    Optional<RpmPackage> inFile(RpmRequest request) {
        return request.kind() == RpmRequest.Kind.FILE ? host.observe(new RpmFile(request.name())) : Optional.empty();
    }

    private List<RpmPackage> providers(RpmRequest request) {
        if (!mayBeProvided(request)) return List.of();
        List<String> names = host.observe(new RpmProviders(request.name())).stream()
                .filter(provider -> request.admits(provider.version()))
                .map(RpmProviders.Provider::name)
                .filter(name -> !name.equals(request.name()))
                .toList();
        return host.observe(new RpmDatabase()).stream()
                .filter(known -> names.contains(known.name()))
                .toList();
    }

    /** A package of the very name goes before one that only provides it. */
    private boolean isRealPackage(RpmRequest request) {
        return request.name().matches("[\\w.+-]+")
                && !request.among(host.observe(tool.forecast(tool.install(List.of(request))))
                                .added())
                        .isEmpty();
    }

    private static boolean mayBeProvided(RpmRequest request) {
        return request.kind() == RpmRequest.Kind.PACKAGE && !request.isPattern();
    }
}
