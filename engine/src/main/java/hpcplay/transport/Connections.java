package hpcplay.transport;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** All connections of one run. Threads may share it. */
public final class Connections implements AutoCloseable {
    private record Key(String inventoryName, Target target) {}

    private final Map<Key, Connection> connections = new ConcurrentHashMap<>();
    private final Dialer dialer;

    public Connections(Prompt prompt) {
        dialer = new Dialer(prompt);
    }

    /** The one connection for this name and target. It connects when it is first used. */
    public Connection to(String inventoryName, Target target) {
        return connections.computeIfAbsent(
                new Key(inventoryName, target), key -> new ShellPool(inventoryName, link(key)));
    }

    private Link link(Key key) {
        return key.target instanceof Target.Ssh ssh ? new SshLink(key.inventoryName, ssh, 0, dialer) : new LocalLink();
    }

    @Override
    public void close() {
        connections.values().forEach(Connection::close);
        dialer.close();
    }
}
