package hpcplay.module.system;

import hpcplay.host.Host;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Context;
import hpcplay.module.api.Directive;
import hpcplay.module.api.ModuleSpec;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import hpcplay.module.api.TaskModule;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Map;

/** Lists a host's services in the fact {@code services}. */
public final class ServiceFactsModule implements TaskModule {
    private static final ModuleSpec SPEC =
            ModuleSpec.of("service_facts", "Lists the services and their states in the fact 'services'.");

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public boolean changesHosts() {
        return false;
    }

    @Override
    public Step plan(Arguments arguments, Context context) {
        Host host = context.host();
        host.prefetch(List.of(new ServiceList(), new ServiceList.Outdated()));
        if (host.observe(new ServiceList.Outdated())) {
            return Step.done(Result.unknown("the list of services")
                    .directing(new Directive.GatheredFacts(Map.of("services", Value.UNKNOWN))));
        }
        Map<String, Map<String, String>> services = host.observe(new ServiceList());
        // An install or command that a dry run has only pretended may bring any service.
        Result result = Result.ok().directing(new Directive.Missing("the list of services"));
        if (services.isEmpty()) {
            return Step.done(result.with("skipped", true).with("msg", "found neither systemd nor init scripts"));
        }
        Map<String, Value> facts = Map.of("services", Values.from(services));
        return Step.done(result.with("ansible_facts", facts).directing(new Directive.GatheredFacts(facts)));
    }
}
