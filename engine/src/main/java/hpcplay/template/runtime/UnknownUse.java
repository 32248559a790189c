package hpcplay.template.runtime;

import hpcplay.value.Value.Unknown;

/** Thrown when a value that is known only after apply is looked into. */
final class UnknownUse extends RuntimeException {
    UnknownUse() {
        super(Unknown.PLACEHOLDER, null, false, false);
    }
}
