package hpcplay.module.hpc.doctor;

import hpcplay.module.hpc.Fields;
import hpcplay.value.Value;

/** One fault. Its words name no host that it is on, so that hosts which share it can share a paragraph. */
record Finding(String subject, String cause, String fix) {
    static Finding from(Value value) {
        Fields fields = new Fields("a finding", value);
        return new Finding(fields.text("subject"), fields.text("cause"), fields.text("fix"));
    }

    Value value() {
        return Fields.of("subject", subject, "cause", cause, "fix", fix);
    }
}
