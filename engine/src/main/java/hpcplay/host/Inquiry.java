package hpcplay.host;

import hpcplay.host.file.PathQuery;
import hpcplay.host.file.PathSurvey;
import hpcplay.transport.Account;
import hpcplay.transport.Connection;
import hpcplay.transport.OutputLimit;
import hpcplay.transport.Reply;
import hpcplay.transport.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Puts observations to a host, in one round trip where it can.
 *
 * @param userOutput the limit for what the user's own commands print
 */
record Inquiry(Connection connection, Account account, Optional<Instant> deadline, OutputLimit userOutput) {
    /** What is asked ahead may never be needed, so it must not hold up the run as a dead mount would. */
    private static final Duration PATIENCE_AHEAD = Duration.ofSeconds(10);

    private static final OutputLimit OUTPUT_AHEAD = new OutputLimit(Lookout.MOST_BYTES, Integer.MAX_VALUE);

    /** Answers all the questions. */
    Map<Observation<?>, Sighting> ask(Collection<Observation<?>> questions, Sighting.Moment now) {
        Map<Observation<?>, Sighting> answers = exchange(pooled(questions), this::asking, now);
        List<Observation<?>> rest =
                questions.stream().filter(one -> !answers.containsKey(one)).toList();
        if (!rest.isEmpty()) answers.putAll(exchange(rest, this::asking, now));
        return answers;
    }

    /** Answers those of the questions whose answers are short. If they take long, this is {@code TIMED_OUT}. */
    Map<Observation<?>, Sighting> askAhead(Collection<Observation<?>> questions, Sighting.Moment now) {
        Optional<Instant> soon = Optional.of(Instant.now().plus(PATIENCE_AHEAD));
        List<Observation<?>> requests = pooled(questions);
        return exchange(requests, one -> new Request(one.script(), one.stdin(), soon, true, OUTPUT_AHEAD), now);
    }

    private static List<Observation<?>> pooled(Collection<Observation<?>> questions) {
        List<PathQuery> paths = new ArrayList<>();
        List<Observation<?>> requests = new ArrayList<>();
        for (Observation<?> question : questions) {
            if (question instanceof PathQuery query && PathSurvey.covers(query)) paths.add(query);
            else requests.add(question);
        }
        requests.addAll(paths.size() == 1 ? paths : PathSurvey.of(paths));
        return requests;
    }

    private Map<Observation<?>, Sighting> exchange(
            List<Observation<?>> questions, Function<Observation<?>, Request> asking, Sighting.Moment now) {
        List<Request> requests = questions.stream().map(asking).toList();
        List<Reply> replies = connection.run(account, requests);
        Map<Observation<?>, Sighting> answers = new LinkedHashMap<>();
        for (int i = 0; i < questions.size(); i++) {
            Reply reply = replies.get(i);
            if (reply.cut() && requests.get(i).limit().equals(OUTPUT_AHEAD)) continue;
            if (questions.get(i) instanceof PathSurvey survey) {
                Sighting.of(reply, now)
                        .read(survey)
                        .forEach((query, state) -> answers.put(query, Sighting.of(state, now)));
            } else {
                answers.put(questions.get(i), Sighting.of(reply, now));
            }
        }
        return answers;
    }

    private Request asking(Observation<?> observation) {
        Request request = new Request(observation.script(), observation.stdin(), deadline).asRepeatable();
        return observation.holdsUserOutput() ? request.keeping(userOutput) : request;
    }
}
