package hpcplay.transport;

import static hpcplay.transport.TransportException.Kind.SUDO_FAILED;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Replaces a fresh shell by one that sudo started. Nothing is sent unless the reader of it is known. */
final class SudoDialogue {
    private final String host;
    private final Account.Sudo account;
    private final ShellInput input;
    private final ShellOutput output;
    private final String word = Protocol.randomWord();
    private final String started = "started-" + word;
    private final String missing = "missing-" + word;
    private final String prompt = "password-" + word;
    private final String ready = "ready-" + word;

    SudoDialogue(String host, Account.Sudo account, ShellInput input, ShellOutput output) {
        this.host = host;
        this.account = account;
        this.input = input;
        this.output = output;
    }

    /**
     * Returns once the new shell reads its input.
     *
     * @param noShell the failure to report if not even the first shell ran
     */
    void hold(BooleanSupplier overdue, Supplier<TransportException> noShell) {
        String password = account.password().orElse("");
        if (password.contains("\n") || password.contains("\r")) throw failure("the password holds a line break");
        input.send(Shell.script(
                "echo {}; command -v sudo >/dev/null || { echo {}; exit; }; exec {}\n", started, missing, command()));
        output.await(() -> isReady() || prompts() > 0);
        if (prompts() > 0) {
            input.sendText(password + "\n");
            output.await(() -> isReady() || prompts() > 1);
        }
        if (isReady()) return;
        if (!output.unframedStdout().contains(started)) throw noShell.get();
        throw failure(cause(overdue.getAsBoolean()) + Quote.of(said()));
    }

    private Shell command() {
        Shell sudo = Shell.of("sudo", "-H", "-S");
        List<String> flags = account.flags();
        if (account.password().isPresent()) {
            // Ansible's default flags hold -n, so inventories repeat it even where there is a password.
            sudo = sudo.arg("-p").arg(prompt);
            flags = flags.stream()
                    .filter(flag -> !flag.equals("-n") && !flag.equals("--non-interactive"))
                    .toList();
        } else {
            sudo = sudo.arg("-n");
        }
        Shell inner = Shell.script("echo {}; exec /bin/sh", ready);
        return sudo.args(flags).arg("-u").arg(account.user()).operands("/bin/sh", "-c", inner.text());
    }

    private boolean isReady() {
        return output.unframedStdout().contains(ready);
    }

    private int prompts() {
        return output.unframedStderr().split(prompt, -1).length - 1;
    }

    private String said() {
        return output.unframedStderr().replace(prompt, "").replace("echo " + ready + "; exec /bin/sh", "...");
    }

    private String cause(boolean overdue) {
        String said = said();
        if (output.unframedStdout().contains(missing))
            return "sudo is not installed; install it, or log in as that user";
        if (prompts() > 1) return "the password is wrong";
        if (overdue) return "sudo did not answer in time; it may be asking a question of its own";
        if (said.contains("must have a tty"))
            return "sudo wants a terminal; add 'Defaults:USER !requiretty' to sudoers";
        if (said.contains("password is required") || said.contains("authentication is required")) {
            return "a password is needed; pass --ask-become-pass (-K) or set ansible_become_password";
        }
        if (said.contains("not in the sudoers") || said.contains("not allowed to") || said.contains("may not run")) {
            return "sudoers does not let the login user run /bin/sh as that user";
        }
        // sudo speaks the host's language.
        return "sudo refused; it needs a rule that allows /bin/sh, 'Defaults:USER !requiretty', and any password (-K)";
    }

    private TransportException failure(String cause) {
        return new TransportException(SUDO_FAILED, host + ": cannot become " + account.user() + ": " + cause);
    }
}
