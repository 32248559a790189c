package hpcplay.module.file;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import hpcplay.host.Machine;
import hpcplay.host.Prediction;
import hpcplay.module.api.Result;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class UnarchiveModuleTest extends FileModuleFixture {
    @BeforeEach
    void pack() throws IOException {
        shell("""
                mkdir -p out pkg/bin; echo one >pkg/bin/tool; echo two >'pkg/"größe" a'; ln -s bin pkg/l
                tar -czf p.tgz pkg""");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(root().resolve("p.zip")))) {
            zip.putNextEntry(new ZipEntry("pkg/bin/tool"));
            zip.write(Files.readAllBytes(root().resolve("pkg/bin/tool")));
            zip.putNextEntry(new ZipEntry("-dash"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"src: p.tgz", "src: ROOT/p.tgz, remote_src: true", "src: p.zip"})
    void unpacksOnceAndRepairs(String source) {
        String arguments = source + ", dest: ROOT/out";
        changes("unarchive", arguments);
        leavesAlone("unarchive", arguments);
        write("out/pkg/bin/tool", "edited");
        changes("unarchive", arguments);
        assertThat(read("out/pkg/bin/tool")).isEqualTo("one\n");
    }

    @Test
    void attributesReachOnlyTheMembers() {
        write("out/other", "x");
        String arguments = "src: p.tgz, dest: ROOT/out, mode: o=, extra_opts: [--strip-components=1]";
        assertThat(run("unarchive", arguments).changed()).isTrue();
        leavesAlone("unarchive", arguments);
        assertThat(tree("out"))
                .containsExactly("\"größe\" a f 640", "bin d 750", "bin/tool f 640", "l l 777 bin", "other f 644");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p.tgz | include: [pkg/bin]              | ['pkg/bin/', 'pkg/bin/tool']
            p.tgz | exclude: [bin/, '* a', l]       | ['pkg/']
            p.zip | include: ['*/tool']             | ['pkg/bin/tool']
            p.zip | exclude: [-dash]                | ['pkg/bin/tool']
            """)
    void takesOnlySomeMembers(String archive, String selection, String files) {
        String arguments = "dest: ROOT/out, list_files: true, src: " + archive + ", " + selection;
        assertThat(field(run("unarchive", arguments), "files")).isEqualTo(files);
        leavesAlone("unarchive", arguments);
        assertThat(tree("out")).noneMatch(entry -> entry.startsWith("pkg/l") || entry.startsWith("-dash"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"p.tgz", "p.zip"})
    void keepsOnlyFilesThatAreNewer(String archive) {
        String arguments = "dest: ROOT/out, keep_newer: true, src: " + archive;
        write("out/pkg/bin/tool", "mine");
        shell("touch -d '2 days' out/pkg/bin/tool");
        assertThat(run("unarchive", arguments).changed()).isTrue();
        leavesAlone("unarchive", arguments);
        assertThat(read("out/pkg/bin/tool")).isEqualTo("mine");
        shell("touch -d '2 days ago' out/pkg/bin/tool");
        assertThat(run("unarchive", arguments).changed()).isTrue();
        assertThat(read("out/pkg/bin/tool")).isEqualTo("one\n");
    }

    @Test
    void aLinkThatPointsElsewhereIsRepaired() {
        String arguments = "src: p.tgz, dest: ROOT/out";
        run("unarchive", arguments);
        shell("touch -h -d @5 out/pkg/l");
        leavesAlone("unarchive", arguments);
        shell("ln -sfn lib out/pkg/l; touch -h -d @5 out/pkg/l");
        changes("unarchive", arguments);
        assertThat(tree("out")).contains("pkg/l l 777 bin");
    }

    @Test
    void theHostFetchesAUrl() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/p.tgz", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            Files.copy(root().resolve("p.tgz"), exchange.getResponseBody());
            exchange.close();
        });
        server.start();
        try {
            String from = "dest: ROOT/out, src: 'http://127.0.0.1:"
                    + server.getAddress().getPort();
            assertThat(fails("unarchive", from + "/p.tgz'")).hasMessageContaining("needs 'remote_src: true'");
            assertThat(fails("unarchive", from + "/none', remote_src: true")).hasMessageContaining("cannot fetch");
            changes("unarchive", from + "/p.tgz', copy: false");
            leavesAlone("unarchive", from + "/p.tgz', remote_src: true");
            assertThat(read("out/pkg/bin/tool")).isEqualTo("one\n");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void createsHoldsItBack() {
        assertThat(run("unarchive", "src: p.tgz, dest: ROOT/out, creates: ROOT/pkg")
                        .skipped())
                .isTrue();
        assertThat(tree("out")).isEmpty();
    }

    @Test
    void aDryRunReadsAnArchiveThatItWouldHaveCopied() {
        Machine dry = new Prediction().over(live());
        run(dry, "copy", "src: p.tgz, dest: ROOT/copy.tgz");
        Result result = run(dry, "unarchive", "src: ROOT/copy.tgz, dest: ROOT/out, remote_src: true, list_files: true")
                .result();
        assertThat(result.changed()).isTrue();
        assertThat(field(result, "files")).contains("pkg/bin/tool");
    }

    @Test
    void explainsWhatItCannotDo() {
        shell("cd out && tar -cPf ../up.tar ../pkg/bin/tool");
        assertThat(fails("unarchive", "src: up.tar, dest: ROOT/out")).hasMessageContaining("../pkg/bin/tool");
        assertThat(fails("unarchive", "src: pkg/bin/tool, dest: ROOT/out"))
                .hasMessageContaining("cannot read the archive");
        assertThat(fails("unarchive", "src: p.tgz, dest: ROOT/none").missingPrerequisite())
                .isTrue();
    }
}
