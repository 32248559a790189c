package hpcplay.transport;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** All connections of one run. Threads may share it. */
public final class Connections implements AutoCloseable {
    private record Key(String inventoryName, Target target) {}

    private final Map<Key, Connection> connections = new ConcurrentHashMap<>();

    public Connections(Prompt prompt) {}

    /** The one connection for this name and target. It connects when it is first used. */
    public Connection to(String inventoryName, Target target) {
        return connections.computeIfAbsent(
                new Key(inventoryName, target), key -> new ShellPool(inventoryName, link(key)));
    }

    private Link link(Key key) {
        if (key.target instanceof Target.Ssh) {
            throw new TransportException(TransportException.Kind.UNREACHABLE, "SSH is not available yet");
        }
        return new LocalLink();
    }

    @Override
    public void close() {
        connections.values().forEach(Connection::close);
    }
}
