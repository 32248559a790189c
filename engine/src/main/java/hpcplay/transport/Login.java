package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.REFUSED;
import static java.util.stream.Collectors.joining;

import com.jcraft.jsch.Identity;
import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchHostKeyException;
import com.jcraft.jsch.Session;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One handshake and login over a wire. */
final class Login {
    private static final Prompt NOBODY = new Prompt() {
        @Override
        public Optional<String> ask(String question) {
            return Optional.empty();
        }

        @Override
        public Optional<String> askSecret(String question) {
            return Optional.empty();
        }
    };

    private final SshSettings settings;
    private final LoginKeys keys;
    private final List<Identity> offered;
    private final LoginQuestions questions;
    private final HostKeyCheck hostKey;
    private final Session session;
    private boolean keyChanged;
    private boolean wasRefused;

    Login(SshSettings settings, Optional<String> password, boolean jumpHost, LoginKeys keys, Prompt operator) {
        Prompt prompt = settings.isOn("BatchMode") ? NOBODY : operator;
        this.settings = settings;
        this.keys = keys;
        this.offered = keys.offer(settings, prompt);
        this.questions = new LoginQuestions(settings.label(), password, prompt);
        this.hostKey = new HostKeyCheck(settings, prompt, this::distrust);
        // A wrong key must not bring a password prompt for each of 500 hosts.
        boolean mayAsk = jumpHost || settings.find("PreferredAuthentications").isPresent();
        this.session = newSession(password.isPresent() || mayAsk);
    }

    private Session newSession(boolean passwords) {
        try {
            JSch jsch = new JSch();
            jsch.setInstanceLogger(new JschLog(settings.label()));
            for (Identity identity : offered) jsch.addIdentity(identity, null);
            Session fresh = jsch.getSession(settings.user(), settings.host(), settings.port());
            fresh.setDaemonThread(true);
            fresh.setUserInfo(questions);
            fresh.setHostKeyRepository(hostKey);
            settings.find("HostKeyAlias").ifPresent(fresh::setHostKeyAlias);
            // Any other value makes jsch overrule the repository.
            fresh.setConfig("StrictHostKeyChecking", "yes");
            fresh.setConfig("host_certificate_to_key_fallback", "yes");
            fresh.setConfig("PreferredAuthentications", methods(passwords));
            Algorithms.choose(fresh, settings, hostKey.hasAuthority());
            return fresh;
        } catch (JSchException e) {
            throw settings.failure("cannot prepare the connection: " + e.getMessage());
        }
    }

    private String methods(boolean passwords) {
        String preferred = settings.find("PreferredAuthentications").orElse("publickey,keyboard-interactive,password");
        return Stream.of(preferred.split(","))
                .filter(method -> switch (method) {
                    case "publickey" -> settings.isOn("PubkeyAuthentication");
                    case "keyboard-interactive" -> passwords && settings.isOn("KbdInteractiveAuthentication");
                    case "password" -> passwords && settings.isOn("PasswordAuthentication");
                    default -> false;
                })
                .collect(joining(","));
    }

    /** As in ssh, a host whose key has changed gets no password and no agent, even with checking off. */
    private void distrust() {
        keyChanged = true;
        session.setConfig("PreferredAuthentications", methods(false));
    }

    /** Whether the host turned down our keys and password. */
    boolean wasRefused() {
        return wasRefused;
    }

    /**
     * Empty if another try is worthwhile: the host hung up before it said anything, as sshd does past MaxStartups, or
     * while the operator thought about its key, as it does after LoginGraceTime.
     */
    Optional<SshSession> over(Wire wire) {
        session.setProxy(wire);
        wire.limitReads(settings.connectTimeout());
        try {
            session.connect();
        } catch (JSchException | LoginQuestions.NoAnswer e) {
            wire.close();
            if (!wire.greeted() && !wire.timedOut() && mayBeCrowding(wire.complaints())) return Optional.empty();
            TransportException failure = explain(e, wire);
            if (failure.kind() != REFUSED && !wire.timedOut() && hostKey.wasConfirmed()) return Optional.empty();
            throw failure;
        } catch (RuntimeException e) {
            wire.close();
            throw e;
        }
        wire.limitReads(Duration.ZERO);
        return Optional.of(new SshSession(settings, session, wire, !keyChanged));
    }

    /** A proxy command that failed for a reason of its own, such as a refused login, must not be repeated. */
    private static boolean mayBeCrowding(String complaints) {
        return complaints.isBlank() || complaints.contains("exchange_identification");
    }

    private TransportException explain(Exception failure, Wire wire) {
        String message = String.valueOf(failure.getMessage());
        String said = Quote.of(questions.banner() + wire.complaints());
        if (hostKey.refusal().isPresent()) return refused(hostKey.refusal().get());
        if (failure instanceof JSchHostKeyException) return refused("its host certificate is refused: " + message);
        if (failure instanceof JSchAlgoNegoFailException) return refused("no algorithm in common: " + message);
        String step = wire.greeted() ? "during the login" : "before the SSH greeting";
        if (wire.timedOut()) {
            return settings.failure(settings.endpoint() + " was silent for "
                    + settings.connectTimeout().toSeconds() + " s " + step
                    + "; if it is only slow, raise ansible_timeout" + said);
        }
        // This is also how pam_nologin turns users away while a host boots, so it is no refusal.
        if (wire.dropped()) return settings.failure(settings.endpoint() + " closed the connection " + step + said);
        boolean tooMany = message.contains("Too many authentication failures");
        if (tooMany || failure instanceof LoginQuestions.NoAnswer || message.startsWith("Auth ")) {
            wasRefused = true;
            return refused("the login as " + settings.user() + " at " + settings.endpoint() + " was refused: "
                    + String.join("; ", reasons(message, tooMany)) + said);
        }
        return settings.failure("the connection to " + settings.endpoint() + " failed " + step + ": " + message + said);
    }

    private List<String> reasons(String message, boolean tooMany) {
        List<String> reasons = new ArrayList<>(keys.problems(settings));
        if (questions.passwordGiven()) reasons.add("the password was not accepted");
        if (keyChanged) reasons.add("no password is sent to a host whose key has changed");
        reasons.add(
                offered.isEmpty()
                        ? "there was no key to offer"
                        : "the keys on offer were "
                                + offered.stream().map(Identity::getName).collect(joining(", ")));
        if (tooMany) reasons.add("the host allows no more tries, so name one key and add -o IdentitiesOnly=yes");
        if (message.matches(".*(hostbased|gssapi).*")) reasons.add("hpcplay has no host-based or Kerberos login");
        if (!questions.passwordGiven()) {
            reasons.add("check ansible_user, and set ansible_ssh_private_key_file or ansible_password (or pass -k)");
        }
        return reasons;
    }

    private TransportException refused(String problem) {
        return new TransportException(REFUSED, settings.label() + ": " + problem);
    }
}
