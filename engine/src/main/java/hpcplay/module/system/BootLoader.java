package hpcplay.module.system;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.module.api.Result;
import hpcplay.module.api.Step;
import java.util.List;

/** How one family of distributions keeps its kernel arguments. */
interface BootLoader {
    /** What it will ask of the host. */
    List<Observation<?>> questions();

    /** The steps after which the next boot meets the request. They end with the result, changed if any was needed. */
    Step converge(KernelRequest request, Host host, Result result);
}
