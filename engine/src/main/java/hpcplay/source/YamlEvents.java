package hpcplay.source;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/** Measures a document on its way to the composer, so that one too deep or too large is refused before it is built. */
final class YamlEvents implements Parser {
    private static final int MAX_ALIASED_VALUES = 2_000_000;
    private static final int MAX_ALIASED_CHARACTERS = 64 << 20;

    private record Size(long values, long characters) {
        static final Size NONE = new Size(0, 0);

        Size plus(Size more) {
            return new Size(values + more.values, characters + more.characters);
        }

        Size minus(Size less) {
            return new Size(values - less.values, characters - less.characters);
        }
    }

    private record Open(Optional<Anchor> anchor, Size before) {}

    private final Parser events;
    private final String name;
    private final Deque<Open> open = new ArrayDeque<>();
    private final Map<Anchor, Size> anchored = new HashMap<>();
    private Size total = Size.NONE;
    private Size aliased = Size.NONE;

    YamlEvents(Parser events, String name) {
        this.events = events;
        this.name = name;
    }

    @Override
    public Event next() {
        Event event = events.next();
        if (event instanceof ScalarEvent scalar) {
            Size size = new Size(1, scalar.getValue().length());
            scalar.getAnchor().ifPresent(anchor -> anchored.put(anchor, size));
            total = total.plus(size);
        } else if (event instanceof AliasEvent alias) {
            expand(alias);
        } else if (event instanceof CollectionStartEvent start) {
            open.push(new Open(start.getAnchor(), total));
            total = total.plus(new Size(1, 0));
            if (open.size() > Yaml.MAX_DEPTH) throw YamlConverter.tooDeep(Yaml.origin(name, event.getStartMark()));
        } else if (event instanceof CollectionEndEvent) {
            Open ended = open.pop();
            ended.anchor().ifPresent(anchor -> anchored.put(anchor, total.minus(ended.before())));
        }
        return event;
    }

    @Override
    public boolean hasNext() {
        return events.hasNext();
    }

    @Override
    public boolean checkEvent(Event.ID id) {
        return events.checkEvent(id);
    }

    @Override
    public Event peekEvent() {
        return events.peekEvent();
    }

    private void expand(AliasEvent alias) {
        Size size = anchored.getOrDefault(alias.getAlias(), Size.NONE);
        total = total.plus(size);
        aliased = aliased.plus(size);
        if (aliased.values() <= MAX_ALIASED_VALUES && aliased.characters() <= MAX_ALIASED_CHARACTERS) return;
        throw new InputException(
                Yaml.origin(name, alias.getStartMark()),
                "more than %d values or %d MiB are added once aliases are expanded; refer to a variable instead"
                        .formatted(MAX_ALIASED_VALUES, MAX_ALIASED_CHARACTERS >> 20));
    }
}
