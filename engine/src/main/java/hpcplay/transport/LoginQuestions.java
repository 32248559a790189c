package hpcplay.transport;

import com.jcraft.jsch.UIKeyboardInteractive;
import com.jcraft.jsch.UserInfo;
import java.util.Locale;
import java.util.Optional;

/** Answers sshd's questions in one login. A password is given once, as each wrong one counts towards a lock-out. */
final class LoginQuestions implements UserInfo, UIKeyboardInteractive {
    /** Ends the login. Merely declining would make jsch send an empty answer, which is one more wrong guess. */
    static final class NoAnswer extends RuntimeException {}

    private static final int BANNER_LIMIT = 10_000;

    private final String label;
    private final Optional<String> password;
    private final Prompt prompt;
    private final StringBuilder banner = new StringBuilder();
    private boolean passwordGiven;

    LoginQuestions(String label, Optional<String> password, Prompt prompt) {
        this.label = label;
        this.password = password;
        this.prompt = prompt;
    }

    boolean passwordGiven() {
        return passwordGiven;
    }

    /** What the host said during the login. */
    String banner() {
        return banner.toString();
    }

    @Override
    public String[] promptKeyboardInteractive(
            String destination, String name, String instruction, String[] questions, boolean[] echo) {
        showMessage(instruction);
        String[] answers = new String[questions.length];
        for (int i = 0; i < questions.length; i++) {
            String question = label + ": "
                    + (instruction + " " + questions[i])
                            .replaceAll("\\p{Cntrl}", " ")
                            .stripLeading();
            if (!echo[i] && questions[i].toLowerCase(Locale.ROOT).contains("password")) {
                answers[i] = password(question);
            } else {
                answers[i] = (echo[i] ? prompt.ask(question) : prompt.askSecret(question)).orElseThrow(NoAnswer::new);
            }
        }
        return answers;
    }

    @Override
    public boolean promptPassword(String message) {
        return true;
    }

    @Override
    public String getPassword() {
        return password(label + ": password: ");
    }

    private String password(String question) {
        if (passwordGiven) throw new NoAnswer();
        String answer = password.or(() -> prompt.askSecret(question)).orElseThrow(NoAnswer::new);
        passwordGiven = true;
        return answer;
    }

    @Override
    public void showMessage(String message) {
        if (banner.length() < BANNER_LIMIT) banner.append(message).append('\n');
    }

    @Override
    public boolean promptPassphrase(String message) {
        return false;
    }

    @Override
    public String getPassphrase() {
        throw new NoAnswer();
    }

    @Override
    public boolean promptYesNo(String message) {
        return false;
    }
}
