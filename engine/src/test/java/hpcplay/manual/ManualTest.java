package hpcplay.manual;

import static org.assertj.core.api.Assertions.assertThat;

import hpcplay.source.SourceFiles;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
    /** Tests in {@code hpcplay.lab} that read their block from the page themselves. */
    private record Elsewhere(String test, String page, String has) {}

    private static final List<Elsewhere> ELSEWHERE = List.of(
            new Elsewhere("AdoptionIT", "adoption.md", "old=/opt/slurm"),
            new Elsewhere("ClusterShellIT", "performance.md", "| clush"));

    private static final Path TESTS = Path.of("src/test/java/hpcplay");

    @Test
    void aTestClaimsEveryExample() throws ClassNotFoundException {
        List<Page.Block> claimed = new ArrayList<>();
        for (Example claim : claims()) claimed.add(Page.named(claim.page()).block(claim.has()));
        for (Elsewhere claim : ELSEWHERE) {
            assertThat(TESTS.resolve("lab/" + claim.test() + ".java")).content().contains(claim.page());
            claimed.add(Page.named(claim.page()).block(claim.has()));
        }

        assertThat(Page.all().stream().flatMap(page -> page.blocks().stream()))
                .filteredOn(block -> block.isExample() && !claimed.contains(block))
                .as("examples that no test takes as an @Example parameter")
                .isEmpty();
    }

    @Test
    void everyFenceIsReadAsPartOfABlock() {
        assertThat(Page.all())
                .isNotEmpty()
                .allSatisfy(page -> assertThat(page.markdown().lines().filter(line -> line.matches("\\W*(```|~~~).*")))
                        .as("fences of %s", page.name())
                        .hasSize(2 * page.blocks().size()));
    }

    @Test
    void everyRelativeLinkLeadsToAFileAndItsHeading() {
        assertThat(Page.all().stream().flatMap(ManualTest::brokenLinks)).isEmpty();
    }

    @Test
    void aLinkIsBrokenWithoutItsFileOrItsHeading() {
        Page page = new Page(Page.named("testing.md").file(), """
                # Root's `sudo`, again
                [a](#roots-sudo-again) [b](#absent) [c](gpus.md#types) [d](gpus.md#absent) [e](absent.md)
                [f](../lab) [g](https://example.org/absent) `[h](absent.md)`
                """);
        assertThat(brokenLinks(page))
                .containsExactly("testing.md: #absent", "testing.md: gpus.md#absent", "testing.md: absent.md");
    }

    private static Stream<String> brokenLinks(Page page) {
        return page.relativeLinks().stream()
                .filter(link -> !resolves(page, link))
                .map(link -> page.name() + ": " + link);
    }

    private static boolean resolves(Page from, String link) {
        String[] parts = link.split("#", 2);
        if (parts[0].isEmpty()) return from.anchors().contains(parts[1]);
        Path target = from.file().resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1 || Page.read(target).anchors().contains(parts[1]));
    }

    private static List<Example> claims() throws ClassNotFoundException {
        List<Example> claims = new ArrayList<>();
        for (Path source : SourceFiles.list(TESTS.resolve("manual"))) {
            String name = source.getFileName().toString().replace(".java", "");
            for (Method method : Class.forName("hpcplay.manual." + name).getDeclaredMethods()) {
                if (!method.isAnnotationPresent(Test.class)) continue;
                Stream.of(method.getParameters())
                        .flatMap(parameter -> Stream.ofNullable(parameter.getAnnotation(Example.class)))
                        .forEach(claims::add);
            }
        }
        return claims;
    }
}
