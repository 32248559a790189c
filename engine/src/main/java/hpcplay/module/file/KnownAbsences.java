package hpcplay.module.file;

import hpcplay.host.Host;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathState;
import hpcplay.host.file.Surroundings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The host, which is not asked about what lies below a path that it has found missing. It must not change meanwhile. */
final class KnownAbsences implements Host {
    private final Host host;
    private final Map<HostPath, Surroundings> missing = new HashMap<>();

    KnownAbsences(Host host) {
        this.host = host;
    }

    @Override
    @SuppressWarnings("unchecked") // the answer to a PathQuery is a PathState
    public <T> T observe(Observation<T> observation) {
        Optional<PathState> known = known(observation);
        if (known.isPresent()) return (T) known.get();
        T answer = host.observe(observation);
        if (answer instanceof PathState state && !state.exists()) missing.put(state.path(), state.surroundings());
        return answer;
    }

    @Override
    public void prefetch(List<? extends Observation<?>> observations) {
        host.prefetch(observations.stream().filter(one -> known(one).isEmpty()).toList());
    }

    private Optional<PathState> known(Observation<?> observation) {
        if (!(observation instanceof PathQuery query) || missing.isEmpty()) return Optional.empty();
        for (int depth = query.path().depth() - 1; depth > 0; depth--) {
            Surroundings around = missing.get(query.path().prefix(depth));
            if (around != null) return Optional.of(PathState.absent(query.path(), around));
        }
        return Optional.empty();
    }
}
