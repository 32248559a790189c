package hpcplay.module.packaging;

import hpcplay.host.Host;
import hpcplay.host.HostFailure;
import hpcplay.host.Observation;
import hpcplay.host.file.HostPath;
import hpcplay.module.api.Arguments;
import hpcplay.module.api.Parameter;
import hpcplay.source.ShellWords;
import hpcplay.transport.Reply;
import hpcplay.transport.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether a folder holds a virtual environment of Python. */
record Virtualenv(HostPath folder) implements Observation<Boolean> {
    static final Parameter<String> FOLDER =
            Parameter.text("virtualenv", "The virtual environment to install into. It is made if it is missing.");
    private static final Parameter<String> COMMAND = Parameter.text(
                    "virtualenv_command", "What makes it, such as 'python3 -m venv'.")
            .orElse("virtualenv");
    private static final Parameter<String> PYTHON =
            Parameter.text("virtualenv_python", "The Python for a new environment; not with the module venv.");
    private static final Parameter<Boolean> SITE_PACKAGES = Parameter.bool(
                    "virtualenv_site_packages", "Let a new environment see the system's packages.")
            .orElse(false);
    static final List<Parameter<?>> PARAMETERS = List.of(FOLDER, COMMAND, PYTHON, SITE_PACKAGES);

    HostPath programs() {
        return folder.resolve("bin");
    }

    /** The command line that makes it. */
    static List<String> maker(Arguments arguments, String defaultPython, Host host) {
        List<String> words = new ArrayList<>(ShellWords.split(HostPath.expand(arguments.get(COMMAND), host))
                .filter(found -> !found.isEmpty())
                .orElseThrow(() -> new HostFailure("'virtualenv_command' must be a command, with no quote left open")));
        boolean venv = String.join(" ", words).matches("pyvenv( .*)?|.* -m ?venv( .*)?");
        Optional<String> python = arguments.find(PYTHON).filter(name -> !name.isEmpty());
        if (venv && python.isPresent()) {
            throw new HostFailure("venv cannot take 'virtualenv_python'; name the Python in 'virtualenv_command',"
                    + " as in 'python3.11 -m venv'");
        }
        if (arguments.get(SITE_PACKAGES)) words.add("--system-site-packages");
        if (!venv) words.add("-p" + python.orElse(defaultPython));
        return words;
    }

    @Override
    public Shell script() {
        return Shell.of("test", "-e").arg(programs().resolve("activate"));
    }

    @Override
    public Boolean parse(Reply reply) {
        return reply.succeeded();
    }
}
