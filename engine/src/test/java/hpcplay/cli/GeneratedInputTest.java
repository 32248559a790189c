package hpcplay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.inventory.HostPattern;
import hpcplay.inventory.Inventory;
import hpcplay.inventory.InventorySources;
import hpcplay.source.Documents;
import hpcplay.source.InputException;
import hpcplay.source.KeyValues;
import hpcplay.source.Node;
import hpcplay.source.Yaml;
import hpcplay.template.IniText;
import hpcplay.template.SearchPath;
import hpcplay.template.Templar;
import hpcplay.template.TemplateException;
import hpcplay.template.Variables;
import hpcplay.value.Origin;
import hpcplay.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Any input gives a value or an error that names its place. {@code -Dgenerate.seconds} runs each parser for that long
 * instead of a fixed number of rounds, and {@code -Dgenerate.seed} chooses other inputs.
 */
class GeneratedInputTest {
    private static final Origin ORIGIN = new Origin("site.yml", 7, 3);
    private static final long SEED = Long.getLong("generate.seed", 1);
    private static final long SECONDS = Long.getLong("generate.seconds", 0);
    private static final long SECONDS_OF_A_HANG = 120;

    /** What Java says of a mistake that no code of ours has explained. */
    private static final String UNEXPLAINED =
            "(?s)cannot evaluate this.*|.*(: null|too large for the memory|out of bounds|java\\.\\w+\\.).*";

    private interface Reader {
        void read(String input) throws IOException;
    }

    @TempDir
    Path folder;

    @Test
    void jinja2() throws InterruptedException {
        Map<String, Value> values = Yaml.parse(GeneratedTemplates.VARIABLES, "vars.yml")
                .orElseThrow()
                .asMapping("variables")
                .value()
                .fields();
        values.put("hidden", new Value.Secret(Value.of("s3")));
        values.put("later", Value.UNKNOWN);
        Variables variables = new Variables() {
            @Override
            public Optional<Value> find(String name) {
                return Optional.ofNullable(values.get(name));
            }

            @Override
            public Set<String> names() {
                return values.keySet();
            }
        };
        Templar templar = new Templar(variables, new SearchPath(List.of(folder)));
        Predicate<String> isRefused = expression -> {
            try {
                templar.evaluate(expression, ORIGIN);
                return false;
            } catch (TemplateException e) {
                return fault(e).isEmpty();
            }
        };
        check("Jinja2", 2500, random -> new GeneratedTemplates(random, isRefused).next(), source -> {
            Value.Template template = new Value.Template(source, ORIGIN);
            Templar.unknownNames(template);
            Templar.unknownNamesInExpression(source, ORIGIN);
            if (source.contains("{")) templar.resolve(template);
            else templar.evaluate(source, ORIGIN);
        });
    }

    @Test
    void ini() throws InterruptedException {
        Path file = folder.resolve("hosts");
        List<String> samples = List.of(
                "[head]\nn1:2222 a=1 b='x y' c=\"{{ d }}\" # note\n[gpu]\nnode[01:04]-[a:c] e=[1,(2,),{'k':0x1f}]\n",
                "[all:vars]\nx = 1.5e3\ny={'a': [None, True]}\n[c:children]\nw\n[w]\n[::1]:22\nr[1:9:2]\n",
                "[a:children]\nb\n[b:children]\nc\n[c]\n10.0.0.[1:3]\n[c:vars]\nansible_group_priority=3\n",
                "[defaults]\nforks = 5 ; note\nroles_path: a\n  b\n[ssh_connection]\n");
        List<String> pieces = pieces(
                "[ ] : :vars :children = ' \" # ; { } , \\ ( ) - . 0x 09 1 99999 all ungrouped a n _ e [1:3] [a:z] {{ None");
        check("INI", 3000, random -> mutated(random, samples, pieces), text -> {
            IniText.parse(text, String::strip);
            Files.writeString(file, text);
            try {
                ConfigFile.read(file);
            } catch (InputException e) {
                assertThat(fault(e)).isEmpty();
            }
            InventorySources.load(List.of(file.toString()), new Documents((origin, problem) -> {}))
                    .builder()
                    .build();
        });
    }

    @Test
    void hostPatterns() throws InterruptedException {
        List<String> hosts = List.of("node01", "node02", "gpu-1.example.org", "fe80::1", "a".repeat(40));
        Inventory inventory =
                Inventory.ofGroups(Map.of("all", hosts, "workers", hosts.subList(0, 3), "none", List.of()));
        List<String> samples = List.of(
                "workers:&node*:!node02",
                "~(node|gpu)-?\\d{1,2}",
                "workers[0:1],all[-1],fe80::1",
                "node0[!2],*.org,no?e[1,3]");
        List<String> pieces = pieces(
                "[ ] : , ! & ~ * ? ( ) { } \\ ^ $ | + . - 0 9999999999 a all workers (?P<n> (?P=n) (?i) (?<= \\1 \\U {2,} localhost");
        check("host pattern", 10_000, random -> mutated(random, samples, pieces), text -> {
            List<String> chosen = new HostPattern(text, ORIGIN).select(inventory, (origin, problem) -> {});
            assertThat(chosen)
                    .doesNotHaveDuplicates()
                    .allMatch(name -> hosts.contains(name) || HostPattern.isImplicitlyLocal(name, inventory));
        });
    }

    @Test
    void keyValues() throws InterruptedException {
        List<String> samples = List.of(
                "src=a dest=\"/b c\" mode=0644",
                "echo 'a=b' {{ x | d('y z') }} creates=/x\\ y",
                "a={% if b %}c d{% endif %} e='\\x41\\u00e9\\n'");
        List<String> pieces = pieces("= ' \" \\ {{ }} {% %} {# #} a b. - \\x \\u \\ud800 00 \\\" $1");
        check("key=value", 10_000, random -> mutated(random, samples, pieces), text -> {
            KeyValues.parse(Node.Scalar.written(text, ORIGIN), name -> true);
            assertThat(KeyValues.parse(Node.Scalar.written(text, ORIGIN), name -> false)
                            .rest())
                    .isEqualTo(text.isBlank() ? "" : text);
            assertThat(KeyValues.parse(new Node.Scalar(Value.of(text), ORIGIN), name -> true)
                            .pairs())
                    .allMatch(pair -> pair.node().value() instanceof Value.Text);
        });
    }

    static List<String> pieces(String words) {
        return List.of((words + " \n \t \r \u00a0 é \uD83D\uDE00 \0 \u2028").split(" ", -1));
    }

    /** A sample with a few pieces put in, cut out or repeated; or else only pieces. */
    static String mutated(Random random, List<String> samples, List<String> pieces) {
        StringBuilder text =
                new StringBuilder(random.nextInt(5) == 0 ? "" : samples.get(random.nextInt(samples.size())));
        for (int edits = 1 + random.nextInt(text.isEmpty() ? 12 : 4); edits > 0; edits--) {
            int start = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), start + random.nextInt(8));
            switch (random.nextInt(8)) {
                case 0 -> text.delete(start, end);
                case 1 -> text.insert(start, text.substring(start, end).repeat(random.nextInt(50) == 0 ? 3000 : 2));
                case 2 -> text.insert(start, ' ');
                default -> text.insert(start, pieces.get(random.nextInt(pieces.size())));
            }
        }
        // An edit may have cut a surrogate pair, which no file can hold.
        return new String(text.toString().getBytes(UTF_8), UTF_8);
    }

    private static void check(String parser, int rounds, Function<Random, String> generator, Reader reader)
            throws InterruptedException {
        Trial trial = new Trial(generator, reader);
        // The stack is the launcher's.
        Thread worker = new Thread(null, () -> trial.run(rounds), "generated input", 8 << 20);
        worker.setDaemon(true);
        worker.start();
        while (worker.isAlive()) {
            long before = trial.inputs.get();
            worker.join(Duration.ofSeconds(SECONDS_OF_A_HANG).toMillis());
            assertThat(worker.isAlive() && trial.inputs.get() == before)
                    .as("a hang on %s", trial.input)
                    .isFalse();
        }
        if (SECONDS > 0)
            System.out.printf("%s, seed %d: %s inputs, %d of them refused%n", parser, SEED, trial.inputs, trial.errors);
        assertThat(trial.faults.entrySet().stream()
                        .map(fault -> "%.200s <- %.600s%n".formatted(fault.getKey(), fault.getValue()))
                        .collect(joining()))
                .isEmpty();
        assertThat(trial.inputs.get()).isGreaterThanOrEqualTo(rounds);
        assertThat(trial.errors).isBetween(1L, trial.inputs.get() - 1);
    }

    private static final class Trial {
        final Function<Random, String> generator;
        final Reader reader;
        final AtomicLong inputs = new AtomicLong();
        /** The shortest input for each. */
        final Map<String, String> faults = new TreeMap<>();

        volatile String input = "";
        long errors;

        Trial(Function<Random, String> generator, Reader reader) {
            this.generator = generator;
            this.reader = reader;
        }

        void run(int rounds) {
            Random random = new Random(SEED);
            Instant end = Instant.now().plusSeconds(SECONDS);
            while (inputs.get() < rounds || Instant.now().isBefore(end)) {
                input = generator.apply(random);
                try {
                    reader.read(input);
                } catch (IOException | RuntimeException | Error e) {
                    errors++;
                    fault(e).ifPresent(fault ->
                            faults.merge(fault, input, BinaryOperator.minBy(Comparator.comparingInt(String::length))));
                }
                inputs.incrementAndGet();
            }
        }
    }

    private static Optional<String> fault(Throwable thrown) {
        if (thrown instanceof InputException mistake) return fault(mistake.origin(), mistake.problem());
        if (thrown instanceof TemplateException mistake) return fault(mistake.origin(), mistake.problem());
        return Optional.of(thrown.getClass() + " at "
                + Stream.of(thrown.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("hpcplay"))
                        .findFirst());
    }

    private static Optional<String> fault(Origin origin, String problem) {
        boolean located = origin.line() > 0 || problem.contains("UTF-16") || problem.contains("not executable");
        return located && !problem.matches(UNEXPLAINED)
                ? Optional.empty()
                : Optional.of(problem.replaceAll("\\d+", "N"));
    }
}
