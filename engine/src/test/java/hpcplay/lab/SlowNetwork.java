package hpcplay.lab;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * For lab/bench: {@code SlowNetwork MILLISECONDS PORT ADDRESS...} adds that round-trip time to a fleet, which kernels
 * without netem cannot. It prints the port that then leads to PORT at each address.
 */
public final class SlowNetwork {
    private record Chunk(long dueNanos, ByteBuffer bytes) {}

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    private SlowNetwork() {}

    public static void main(String[] arguments) throws IOException {
        long oneWay = TimeUnit.MILLISECONDS.toNanos(Long.parseLong(arguments[0])) / 2;
        int target = Integer.parseInt(arguments[1]);
        int port = 0;
        for (String address : Arrays.copyOfRange(arguments, 2, arguments.length)) {
            ServerSocket server = new ServerSocket(port, 50, InetAddress.getByName(address));
            port = server.getLocalPort();
            start(() -> {
                while (true) relay(server.accept(), target, oneWay);
            });
        }
        System.out.println(port);
    }

    private static void relay(Socket near, int target, long oneWay) {
        start(() -> {
            // TCP's own handshake.
            TimeUnit.NANOSECONDS.sleep(2 * oneWay);
            Socket far = new Socket(near.getLocalAddress(), target);
            pass(near, far, oneWay);
            pass(far, near, oneWay);
        });
    }

    private static void pass(Socket from, Socket to, long delay) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> underWay = new LinkedBlockingQueue<>();
        start(() -> {
            try {
                InputStream input = from.getInputStream();
                byte[] buffer = new byte[64 << 10];
                for (int count = input.read(buffer); count > 0; count = input.read(buffer))
                    underWay.put(new Chunk(System.nanoTime() + delay, ByteBuffer.wrap(Arrays.copyOf(buffer, count))));
            } finally {
                underWay.put(new Chunk(0, ByteBuffer.allocate(0)));
            }
        });
        start(() -> {
            try (to) {
                for (Chunk chunk = underWay.take(); chunk.bytes.hasRemaining(); chunk = underWay.take()) {
                    TimeUnit.NANOSECONDS.sleep(chunk.dueNanos - System.nanoTime());
                    Channels.newChannel(to.getOutputStream()).write(chunk.bytes);
                }
            }
        });
    }

    private static void start(Work work) {
        new Thread(() -> {
                    try {
                        work.run();
                    } catch (IOException | InterruptedException e) {
                        // One end has hung up.
                    }
                })
                .start();
    }
}
