package hpcplay.playbook;

import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.template.Templar;
import hpcplay.template.TemplateException;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Evaluates what must be known at load time, before there is a host: tags, and the names of imports and roles. */
record EarlyValues(Loader loader, List<Map<String, Value>> playVariables) {

    String text(Node node, Scope scope) {
        node.asText("a name");
        return PythonText.str(Values.reveal(value(node, scope)));
    }

    Value value(Node node, Scope scope) {
        if (!(node.value() instanceof Value.Template template)) return node.value();
        List<Map<String, Value>> layers = new ArrayList<>();
        scope.roles().forEach(role -> layers.addAll(role.defaults()));
        layers.addAll(playVariables);
        scope.roles().forEach(role -> layers.addAll(role.variables()));
        scope.roles().forEach(role -> layers.add(role.entryVariables()));
        layers.addAll(scope.variables());
        layers.addAll(scope.parameters());
        layers.add(loader.extraVariables());
        layers.add(scope.places());
        try {
            return new Templar(new Layers(layers), scope.searchPath()).resolve(template);
        } catch (TemplateException e) {
            String hint =
                    e.undefined() ? " (this is read before any host is; for a host's variables, use an include)" : "";
            throw new InputException(node.origin(), e.problem() + hint);
        }
    }
}
