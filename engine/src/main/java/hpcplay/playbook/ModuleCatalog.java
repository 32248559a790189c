package hpcplay.playbook;

import hpcplay.value.Value;
import java.util.Collection;
import java.util.Optional;

/** What the loader must know of modules to check a task before any host is touched. */
public interface ModuleCatalog {
    /** The argument that holds free-form text, such as a command line. */
    String FREE_FORM = "_raw_params";

    /** Finds a module by its short or fully qualified name. */
    Optional<? extends Signature> find(String name);

    Collection<String> names();

    interface Signature {
        /** The short name. */
        String name();

        /** Whether it has a parameter of this name or alias. */
        boolean declares(String parameter);

        /** What is wrong with this argument, as far as can be told before its templates are evaluated. */
        Optional<String> problem(String parameter, Value written);

        /** What is wrong with giving just these parameters: one that is required, or two that exclude each other. */
        Optional<String> problem(Collection<String> parameters);
    }
}
