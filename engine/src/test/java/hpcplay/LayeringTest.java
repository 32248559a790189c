package hpcplay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
    private static final List<String> TOP_DOWN = List.of(
            "cli",
            "history",
            "report",
            "run",
            "module",
            "playbook",
            "inventory",
            "host",
            "transport",
            "template",
            "source",
            "value");
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("hpcplay");

    @Test
    void everyPackageHasItsPlace() {
        assertThat(ENGINE.stream()
                        .map(type -> type.getPackageName().split("\\.", -1)[1])
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(TOP_DOWN);
    }

    @Test
    void aPackageImportsOnlyThoseBelowIt() {
        for (int layer = 1; layer < TOP_DOWN.size(); layer++) {
            String[] above =
                    TOP_DOWN.subList(0, layer).stream().map(LayeringTest::tree).toArray(String[]::new);
            noClasses()
                    .that()
                    .resideInAPackage(tree(TOP_DOWN.get(layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(above)
                    .check(ENGINE);
        }
    }

    @Test
    void subjectsOfModulesDoNotImportEachOther() {
        slices().matching("hpcplay.module.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        DescribedPredicate.alwaysTrue(), JavaClass.Predicates.resideInAPackage("hpcplay.module.api"))
                .ignoreDependency(
                        JavaClass.Predicates.resideInAPackage("hpcplay.module.settings"),
                        JavaClass.Predicates.resideInAnyPackage("hpcplay.module.file", "hpcplay.module.system"))
                .ignoreDependency(
                        JavaClass.Predicates.resideInAPackage("hpcplay.module.transfer"),
                        JavaClass.Predicates.resideInAPackage("hpcplay.module.file"))
                .check(ENGINE);
    }

    @Test
    void modulesCannotChangeAHost() {
        noClasses()
                .that()
                .resideInAPackage(tree("module"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching("hpcplay\\.(host\\.LiveMachine|transport\\.Connections?)")
                .check(ENGINE);
    }

    @Test
    void onlyTheCommandLineKnowsTheStandardStreams() {
        noClasses()
                .that()
                .resideOutsideOfPackage(tree("cli"))
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(ENGINE);
    }

    @Test
    void templatesUseNoReflection() {
        noClasses()
                .that()
                .resideInAPackage(tree("template"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.lang.reflect..", "java.beans..", "javax.script..")
                .check(ENGINE);
    }

    private static String tree(String name) {
        return "hpcplay." + name + "..";
    }
}
