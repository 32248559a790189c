package hpcplay.template.jmespath;

import hpcplay.template.runtime.Inspector;
import hpcplay.value.Value;

/**
 * JMESPath, in the dialect of the Python library that Ansible uses. It works on values as they are, so their marks pass
 * through, and of a lazy mapping such as {@code hostvars} only what the query names is evaluated.
 */
public final class JmesPath {
    private JmesPath() {}

    public static Value search(String query, Value data, Inspector inspector) {
        return new QueryParser(new QueryLexer(query), inspector).parse().apply(data);
    }
}
