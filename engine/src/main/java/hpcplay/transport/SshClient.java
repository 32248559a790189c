package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.UNREACHABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks OpenSSH's client what it would do, since nothing else reads its configuration rightly. */
final class SshClient {
    private static final String FLAGS_WITH_VALUE = "BbcDEeFIiJLlmOoPpQRSWw";
    private static final Pattern JUMP_HOST =
            Pattern.compile("(?:ssh://)?(?:(?<user>.+)@)?(?:\\[(?<address>.+)]|(?<name>[^:]+))(?::(?<port>\\d{1,5}))?");

    private SshClient() {}

    static SshSettings resolve(String label, Target.Ssh target) {
        List<String> command = new ArrayList<>(List.of("ssh", "-G"));
        // The first value wins, and the command line comes before any file.
        target.port().ifPresent(port -> command.addAll(List.of("-p", port.toString())));
        target.user().ifPresent(user -> command.addAll(List.of("-l", user)));
        // Unlike -i, this keeps a missing file in the list, for the error message.
        target.keyFile().ifPresent(file -> command.addAll(List.of("-o", "IdentityFile=" + quote(file))));
        options(label, target.sshArguments()).forEach(command::addAll);
        long seconds = Math.max(1, target.connectTimeout().toSeconds());
        command.addAll(List.of("-o", "ConnectTimeout=" + seconds, "--", target.host()));
        return new SshSettings(label, target.host(), run(label, command));
    }

    /** The last of the hops. As with ssh, it inherits the configuration file and no other option. */
    static Target.Ssh jumpHost(String label, String hops, Target.Ssh from) {
        int comma = hops.lastIndexOf(',');
        Matcher hop = JUMP_HOST.matcher(hops.substring(comma + 1));
        if (!hop.matches()) throw failure(label, "ProxyJump " + hops + " is not [user@]host[:port]");
        List<String> arguments = new ArrayList<>(List.of("-T", "-o", "ClearAllForwardings=yes"));
        options(label, from.sshArguments()).stream()
                .filter(option -> option.get(0).equals("-F"))
                .forEach(arguments::addAll);
        if (comma >= 0) arguments.addAll(List.of("-J", hops.substring(0, comma)));
        return new Target.Ssh(
                hop.group(hop.group("name") == null ? "address" : "name"),
                Optional.ofNullable(hop.group("port")).map(Integer::valueOf),
                Optional.ofNullable(hop.group("user")),
                Optional.empty(),
                Optional.empty(),
                arguments,
                from.connectTimeout());
    }

    /** Each flag with its value. A word that is no option is refused, since ssh would take it for the host. */
    private static List<List<String>> options(String label, List<String> arguments) {
        List<List<String>> options = new ArrayList<>();
        Iterator<String> words = arguments.iterator();
        while (words.hasNext()) {
            String word = words.next();
            if (!word.matches("(?s)-[^-].*")) {
                throw failure(label, "'" + word + "' among the ssh arguments is not an option; write -o Name=value");
            }
            for (int i = 1; i < word.length(); i++) {
                String flag = "-" + word.charAt(i);
                if ("WOQV".indexOf(word.charAt(i)) >= 0) throw failure(label, "ssh " + flag + " starts no shell");
                if (FLAGS_WITH_VALUE.indexOf(word.charAt(i)) < 0) {
                    options.add(List.of(flag));
                    continue;
                }
                String joined = word.substring(i + 1);
                if (joined.isEmpty() && !words.hasNext()) throw failure(label, "ssh " + flag + " needs a value");
                options.add(List.of(flag, joined.isEmpty() ? words.next() : joined));
                break;
            }
        }
        return options;
    }

    private static String quote(String file) {
        return '"' + file.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static String run(String label, List<String> command) {
        Process process;
        try {
            process = new ProcessBuilder(command).start();
            process.getOutputStream().close();
        } catch (IOException e) {
            throw failure(
                    label,
                    "cannot run ssh, which reads your ssh configuration for hpcplay; install the OpenSSH client"
                            + " (openssh-client): " + e.getMessage());
        }
        ByteArrayOutputStream settings = new ByteArrayOutputStream();
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        CompletableFuture<Void> complained = Background.drain(process.getErrorStream(), complaints);
        Background.copy(process.getInputStream(), settings);
        try {
            if (process.waitFor() == 0) return settings.toString(UTF_8);
        } catch (InterruptedException e) {
            throw Background.interrupted(UNREACHABLE);
        }
        complained.join();
        throw failure(label, "ssh rejects its options or configuration" + Quote.of(complaints.toString(UTF_8)));
    }

    private static TransportException failure(String label, String problem) {
        return new TransportException(UNREACHABLE, label + ": " + problem);
    }
}
