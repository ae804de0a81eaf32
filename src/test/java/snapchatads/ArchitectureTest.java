package snapchatads;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.cli.Main;

/** Holds the code to the table in docs/architecture.md. */
final class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  @ParameterizedTest
  @CsvSource({
    "tap, singer config calendar json",
    "tap.source, config calendar",
    "singer, json",
    "driver, tables api config demo calendar",
    "tables, api config calendar json",
    "api, config json",
    "config, calendar json",
    "calendar, ''",
    "json, ''",
    "demo, ''"
  })
  void aPackageUsesOnlyThoseBelowIt(String name, String allowed) {
    String[] packages =
        Stream.concat(Stream.of(name), Stream.of(allowed.split(" ")))
            .filter(each -> !each.isEmpty())
            .map(each -> "snapchatads." + each + "..")
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage("snapchatads." + name + "..")
        .should()
        .onlyDependOnClassesThat(
            resideInAnyPackage(packages).or(resideOutsideOfPackages("snapchatads..")))
        .check(MAIN);
  }

  @ParameterizedTest
  @CsvSource({"org.h2.., driver", "org.apache.hc.., api.http", "picocli.., cli"})
  void aLibraryStaysInOnePackage(String library, String name) {
    noClasses()
        .that()
        .resideOutsideOfPackage("snapchatads." + name + "..")
        .should()
        .dependOnClassesThat(resideInAPackage(library))
        .check(MAIN);
  }

  @Test
  void singerKnowsNoSql() {
    noClasses()
        .that()
        .resideInAPackage("snapchatads.singer..")
        .should()
        .dependOnClassesThat(resideInAPackage("java.sql.."))
        .check(MAIN);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("snapchatads.(**)").should().beFreeOfCycles().check(MAIN);
  }
}
