package hpcplay.module.database;

import static java.util.stream.Collectors.joining;

import hpcplay.host.file.Content;
import hpcplay.module.api.Parameter;
import hpcplay.transport.Payload;
import hpcplay.transport.Shell;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Passwords reach a script on its standard input, one to a line, the login's first. */
final class Passwords {
    private Passwords() {}

    static Parameter<String> parameter(String name, String help) {
        return Parameter.of(
                        name,
                        help,
                        "one line of text",
                        value -> Optional.of(PythonText.str(value)).filter(text -> text.matches("[^\\n\\r\\x00]*")))
                .with(Parameter.Trait.SECRET);
    }

    /** Gives the script {@code $login_password}, if there is one. */
    static Shell readingLogin(Optional<Value> login, Shell script) {
        return login.isPresent() ? Shell.script("IFS= read -r login_password\n{}", script) : script;
    }

    static Optional<Payload> input(Optional<Value> login, List<String> others) {
        String lines = Stream.concat(login.map(Values::reveal).map(PythonText::str).stream(), others.stream())
                .map(line -> line + "\n")
                .collect(joining());
        return lines.isEmpty() ? Optional.empty() : Content.of(lines).payload();
    }
}
