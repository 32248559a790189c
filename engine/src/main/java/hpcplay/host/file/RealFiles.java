package hpcplay.host.file;

import hpcplay.host.Host;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The real files under a prediction. An answer also tells of its path's ancestors, which saves asking for each. */
final class RealFiles {
    private final Host host;
    private final Map<PathQuery, PathState> answers = new HashMap<>();
    private final Map<HostPath, Optional<FileStatus>> statuses = new HashMap<>();
    private final Set<HostPath> notLinks = new HashSet<>();

    RealFiles(Host host) {
        this.host = host;
    }

    void learn(PathState state, PathQuery.Detail detail) {
        answers.put(new PathQuery(state.path(), detail), state);
        statuses.put(state.path(), state.status());
        if (!state.is(FileStatus.Kind.LINK)) notLinks.add(state.path());
        state.link().filter(link -> !link.end().is(FileStatus.Kind.LINK)).ifPresent(link -> learn(link.end(), detail));
        Surroundings around = state.surroundings();
        if (!around.direct()) return;
        statuses.put(around.nearest(), around.directory());
        for (int depth = 0; depth < state.path().depth(); depth++) {
            notLinks.add(state.path().prefix(depth));
            if (depth > around.nearest().depth()) statuses.put(state.path().prefix(depth), Optional.empty());
        }
    }

    PathState state(HostPath path, PathQuery.Detail detail) {
        PathQuery query = new PathQuery(path, detail);
        PathState state = Optional.ofNullable(answers.get(query)).orElseGet(() -> host.observe(query));
        learn(state, detail);
        return state;
    }

    Optional<FileStatus> status(HostPath path) {
        return Optional.ofNullable(statuses.get(path))
                .orElseGet(() -> state(path, PathQuery.Detail.STATUS).status());
    }

    Optional<String> linkTarget(HostPath path, PathQuery.Detail detail) {
        return notLinks.contains(path)
                ? Optional.empty()
                : state(path, detail).link().map(PathState.Link::target);
    }
}
