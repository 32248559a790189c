package hpcplay.run;

import hpcplay.playbook.Play;
import hpcplay.playbook.Question;
import hpcplay.source.InputException;
import hpcplay.source.Node;
import hpcplay.value.Origin;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Gets the answers to a play's {@code vars_prompt}. What is typed unseen is secret. */
record Interview(Services services) {
    /** For listing a play, where nobody is asked. */
    static Play withDefaults(Play play) {
        Map<String, Value> answers = new LinkedHashMap<>();
        for (Question question : play.questions()) {
            answers.put(
                    question.variable(),
                    question.written().get("default").map(Node::value).orElse(Value.NONE));
        }
        return play.answered(answers);
    }

    Play hold(Play play) {
        Map<String, Value> answers = new LinkedHashMap<>();
        Play answered = play;
        for (Question question : play.questions()) {
            Evaluation evaluation = PlayHosts.of(services, answered).evaluation();
            if (services.loader().extraVariables().containsKey(question.variable())) {
                // What would be typed unseen must not reach the record by way of the command line.
                if (isPrivate(question, evaluation))
                    services.loader().documents().inputs().secretVariable(question.variable());
                continue;
            }
            answers.put(question.variable(), hashed(answer(question, evaluation), question.written(), evaluation));
            answered = play.answered(new LinkedHashMap<>(answers));
        }
        return answered;
    }

    private Value answer(Question question, Evaluation evaluation) {
        Node.Mapping written = question.written();
        Optional<Value> fallback = written.get("default").map(evaluation::value).map(Interview::asText);
        String words = written.get("prompt").map(evaluation::title).orElse(question.variable())
                + fallback.map(value -> " [" + PythonText.str(value) + "]").orElse("")
                + ":";
        boolean unseen = isPrivate(question, evaluation);
        Optional<String> typed = ask(
                words, unseen, written.get("confirm").flatMap(evaluation::flag).orElse(false));
        services.interruption().check();
        if (typed.isEmpty()) return unasked(question, fallback);
        if (typed.get().isEmpty() && fallback.isPresent()) return fallback.get();
        return unseen ? Values.secret(Value.of(typed.get())) : Value.of(typed.get());
    }

    private static boolean isPrivate(Question question, Evaluation evaluation) {
        return question.written().get("private").flatMap(evaluation::flag).orElse(true);
    }

    private Optional<String> ask(String words, boolean unseen, boolean twice) {
        Function<String, Optional<String>> asking = unseen ? services.prompt()::askSecret : services.prompt()::ask;
        Optional<String> typed = asking.apply(words);
        while (twice && typed.isPresent() && !typed.equals(asking.apply("confirm " + words))) {
            typed = asking.apply("The two answers differ. " + words);
        }
        return typed;
    }

    /** Ansible goes on with the text "None", which could become someone's password. */
    private Value unasked(Question question, Optional<Value> fallback) {
        String problem = "there is no terminal to ask for '" + question.variable() + "'";
        Origin origin = question.written().origin();
        if (fallback.isEmpty()) throw new InputException(origin, problem + "; pass it with -e, or give it a 'default'");
        services.loader().documents().warnings().warn(origin, problem + ", so it has its default");
        return fallback.get();
    }

    private static Value hashed(Value answer, Node.Mapping written, Evaluation evaluation) {
        Optional<Node> scheme = written.get("encrypt");
        if (scheme.isEmpty()) return answer;
        Map<String, Value> operands = new LinkedHashMap<>(Map.of("prompt_answer", answer));
        StringBuilder call = new StringBuilder("prompt_answer | password_hash(prompt_encrypt");
        for (String setting : List.of("encrypt", "salt", "salt_size")) {
            written.get(setting).ifPresent(node -> {
                operands.put("prompt_" + setting, evaluation.value(node));
                if (!setting.equals("encrypt")) call.append(", %s=prompt_%s".formatted(setting, setting));
            });
        }
        return evaluation
                .with(operands)
                .templar()
                .evaluate(call + ")", scheme.get().origin());
    }

    private static Value asText(Value value) {
        Value text = Value.of(PythonText.str(Values.reveal(value)));
        return Values.containsSecret(value) ? Values.secret(text) : text;
    }
}
