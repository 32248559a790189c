package hpcplay.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static jdk.net.ExtendedSocketOptions.TCP_QUICKACK;

import com.jcraft.jsch.Channel;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The three ways to a host's sshd. */
final class Wires {
    private static final int ADMINISTRATIVELY_PROHIBITED = 1;

    private Wires() {}

    static Wire direct(SshSettings settings) {
        IOException failure = new IOException("it has no address of the AddressFamily that is set");
        for (InetAddress address : addresses(settings)) {
            if (settings.get("AddressFamily").equals(address instanceof Inet4Address ? "inet6" : "inet")) continue;
            Socket socket = new Socket(Proxy.NO_PROXY);
            try {
                return connect(socket, address, settings);
            } catch (IOException e) {
                Background.closeQuietly(socket);
                failure = e;
            }
        }
        throw settings.failure("cannot connect to " + settings.endpoint() + ": " + explain(failure, settings));
    }

    private static InetAddress[] addresses(SshSettings settings) {
        try {
            return InetAddress.getAllByName(settings.host());
        } catch (UnknownHostException e) {
            throw settings.failure("cannot resolve the name " + settings.host() + "; set ansible_host to its address");
        }
    }

    private static Wire connect(Socket socket, InetAddress address, SshSettings settings) throws IOException {
        Optional<String> source = settings.find("BindAddress");
        if (source.isPresent()) socket.bind(new InetSocketAddress(source.get(), 0));
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(address, settings.port()), millis(settings));
        return new Wire(
                acknowledging(socket), socket.getOutputStream(), () -> Background.closeQuietly(socket), () -> "");
    }

    /** sshd leaves Nagle's algorithm on until a shell starts, on a bastion for ever; a delayed ACK then costs 40 ms. */
    private static InputStream acknowledging(Socket socket) throws IOException {
        InputStream input = socket.getInputStream();
        if (!socket.supportedOptions().contains(TCP_QUICKACK)) return input;
        return new BlockInput() {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                socket.setOption(TCP_QUICKACK, true);
                return input.read(bytes, offset, length);
            }
        };
    }

    private static String explain(IOException failure, SshSettings settings) {
        if (failure instanceof SocketTimeoutException) {
            return "no answer in " + settings.connectTimeout().toSeconds() + " s; is the host up, and the port open?";
        }
        return failure.getMessage() + (failure instanceof ConnectException ? "; is sshd running there?" : "");
    }

    static Wire tunnel(SshSettings settings, Session bastion) {
        Inbox inbox = new Inbox();
        String step = "the jump host " + bastion.getHost() + " ";
        Channel channel = null;
        try {
            channel = bastion.getStreamForwarder(settings.host(), settings.port());
            channel.setOutputStream(inbox.slot());
            OutputStream output = channel.getOutputStream();
            channel.connect(millis(settings));
            Channel opened = channel;
            Runnable closer = () -> {
                inbox.end();
                Background.run(opened::disconnect);
            };
            return new Wire(inbox, output, closer, () -> "");
        } catch (JSchException | IOException e) {
            if (channel == null || !bastion.isConnected()) throw settings.failure(step + "hung up");
            if (channel.getExitStatus() == ADMINISTRATIVELY_PROHIBITED) {
                throw settings.failure(step + "forbids a tunnel to " + settings.endpoint()
                        + "; see AllowTcpForwarding and PermitOpen in its sshd_config");
            }
            throw settings.failure(step + (channel.getExitStatus() < 0 ? "got no answer from " : "cannot connect to ")
                    + settings.endpoint() + "; is the host up, and is that its name there?");
        }
    }

    static Wire command(SshSettings settings, String command) {
        Process process;
        try {
            process = new ProcessBuilder("/bin/sh", "-c", "exec " + command).start();
        } catch (IOException e) {
            throw settings.failure("cannot start the ProxyCommand: " + e.getMessage());
        }
        Inbox inbox = new Inbox();
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        var unused = Background.drain(process.getInputStream(), inbox.slot()).thenRun(inbox::end);
        CompletableFuture<Void> complained = Background.drain(process.getErrorStream(), complaints);
        Runnable closer = () -> {
            inbox.end();
            // The handle, unlike the process, leaves the streams open for the command's last words.
            process.toHandle().destroy();
            Background.run(() -> Background.closeQuietly(process.getOutputStream()));
        };
        return new Wire(inbox, process.getOutputStream(), closer, () -> {
            complained.completeOnTimeout(null, 1, TimeUnit.SECONDS).join();
            return complaints.toString(UTF_8);
        });
    }

    private static int millis(SshSettings settings) {
        return (int) Math.min(Integer.MAX_VALUE, settings.connectTimeout().toMillis());
    }
}
