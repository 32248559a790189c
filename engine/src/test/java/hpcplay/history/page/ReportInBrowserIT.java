package hpcplay.history.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import hpcplay.cli.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Opens reports in Chromium, which lab/test installs. */
@Tag("lab")
class ReportInBrowserIT {
    private static final String MARKUP =
            "</pre><script>document.title='run'</script><img src=x onerror=\"document.title='run'\"> &amp; <b>";

    private static ChromeDriver browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void openBrowser(@TempDir Path scratch) {
        List<String> programs = new Project(scratch)
                .program("sh", "-ec", "command -v chromium; command -v chromedriver")
                .exited(0)
                .out()
                .lines()
                .toList();
        ChromeOptions options = new ChromeOptions()
                .setBinary(programs.get(0))
                .addArguments(
                        "--headless",
                        "--window-size=1280,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync");
        // Chromium's sandbox refuses to start as root.
        if (new UnixSystem().getUid() == 0) options.addArguments("--no-sandbox");
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Path.of(programs.get(1)).toFile())
                        .build(),
                options);
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) browser.quit();
    }

    @Test
    void itShowsADiffAndMarkupFromAHostStaysText() {
        Project project = new Project(folder).write("motd", MARKUP + "\n");
        open(project, 2, """
                - hosts: n1
                  gather_facts: false
                  tasks:
                    - {name: Read, command: "cat {{ out }}/motd", register: motd, changed_when: false}
                    - {name: "Replace {{ motd.stdout }}", copy: {content: "Welcome\\n", dest: "{{ out }}/motd"}}
                    - warn: {msg: "{{ motd.stdout }}"}
                    - fail: {msg: "{{ motd.stdout }}"}
                """);
        WebElement link = browser.findElement(By.cssSelector(".grid a[href^='#change']"));
        assertThat(link.findElement(By.xpath("..")).getDomAttribute("title")).isEqualTo("Replace " + MARKUP);
        link.click();
        WebElement removed = browser.findElement(By.cssSelector(":target .diff .red:nth-last-child(2)"));
        WebElement added = browser.findElement(By.cssSelector(":target .diff .green:last-child"));
        assertThat(removed.getText()).isEqualTo("-" + MARKUP);
        assertThat(added.getText()).isEqualTo("+Welcome");
        assertThat(added.getCssValue("background-color")).isNotEqualTo(removed.getCssValue("background-color"));
        assertThat(browser.findElement(By.cssSelector("#failures pre")).getText())
                .isEqualTo(MARKUP);
        assertThat(browser.findElement(By.cssSelector("#warnings pre")).getText())
                .isEqualTo(MARKUP);
        assertThat(browser.findElements(By.cssSelector("script, img, pre b, h3 b")))
                .isEmpty();
        assertThat(browser.getTitle()).isEqualTo("site.yml: failed");
    }

    @Test
    void fiveHundredHostsMakeAFewColumnsWithTheFailuresFirst() {
        open(new Project(folder).write("hosts", "node[001:500] ansible_connection=local\n"), 2, """
                - hosts: all
                  gather_facts: false
                  tasks:
                    - {name: Quiet, debug: }
                    - {name: Half, debug: , changed_when: "inventory_hostname > 'node250'"}
                    - {name: Break, fail: {msg: "{{ inventory_hostname }} is broken"}, when: "inventory_hostname is match('node30')"}
                """);
        assertThat(texts(".grid thead th"))
                .containsExactly("node[300-309] (10)", "node[001-250] (250)", "node[251-299,310-500] (240)");
        assertThat(texts(".grid tbody td")).containsExactly("changed", "ok", "changed", "failed", "skipped", "skipped");
        browser.findElement(By.cssSelector("label[for=quiet]")).click();
        assertThat(texts(".grid [scope=row]")).containsExactly("Quiet", "Half", "Break");
        assertThat(texts("#failures pre")).hasSize(3);
        browser.findElement(By.cssSelector("#failures summary")).click();
        assertThat(texts("#failures pre")).hasSize(10).endsWith("node309 is broken");
        assertThat(browser.findElements(By.cssSelector("#timeline rect")))
                .hasSize(3)
                .allMatch(bar -> bar.getRect().getWidth() > 0);
    }

    private static void open(Project project, int status, String playbook) {
        project.play(playbook, "--report", project.path("run.html").toString()).exited(status);
        browser.get(project.path("run.html").toUri().toString());
    }

    /** Of the elements that can be seen. */
    private static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .filter(text -> !text.isEmpty())
                .toList();
    }
}
