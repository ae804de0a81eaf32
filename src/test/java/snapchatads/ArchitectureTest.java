package snapchatads;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.cli.Main;

/** Holds the code to the table in docs/architecture.md, and to the rules of its layout. */
final class ArchitectureTest {
  private static final int MOST_FILES_IN_PACKAGE = 16;
  private static final Path SOURCES = Path.of("src/main/java/snapchatads");
  private static final JavaClasses MAIN = classesBeside(Main.class);

  private static JavaClasses classesBeside(Class<?> type) {
    return new ClassFileImporter()
        .importUrl(type.getProtectionDomain().getCodeSource().getLocation());
  }

  @Test
  void aPackageUsesOnlyThoseThatThePageAllows() throws IOException {
    String page = Files.readString(Path.of("docs/architecture.md"));
    List<String> described = new ArrayList<>(List.of("cli"));
    for (String line : page.substring(0, page.indexOf("\n## ")).lines().toList()) {
      String[] cells = line.split("\\|", -1);
      for (String name :
          line.startsWith("| `") && !line.startsWith("| `cli`")
              ? names(cells[1])
              : List.<String>of()) {
        described.add(name);
        String[] allowed =
            Stream.concat(Stream.of(name, "json", "support"), names(cells[3]).stream())
                .map(each -> "snapchatads." + each + "..")
                .toArray(String[]::new);
        classes()
            .that()
            .resideInAPackage("snapchatads." + name + "..")
            .should()
            .onlyDependOnClassesThat(
                resideInAnyPackage(allowed).or(resideOutsideOfPackages("snapchatads..")))
            .check(MAIN);
      }
    }
    assertThat(SOURCES.toFile().list()).containsExactlyInAnyOrderElementsOf(described);
  }

  private static List<String> names(String cell) {
    return Pattern.compile("`(\\w+)`").matcher(cell).results().map(name -> name.group(1)).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "org.h2.., driver",
    "org.apache.hc.., api",
    "picocli.., cli",
    "org.postgresql.., destination.postgres",
    "org.apache.parquet.., destination.file.format",
    "snapchatads.destination.singer.., cli destination.singer",
    "snapchatads.destination.file.., cli destination.file",
    "snapchatads.destination.postgres.., cli destination.postgres",
    "snapchatads.tap.read.*, tap.catalog tap.read.*"
  })
  void aLibraryOrImplementationIsKnownOnlyWhereItIsChosen(String used, String users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(users.split(" "))
                .map(name -> "snapchatads." + name + "..")
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat(resideInAPackage(used))
        .check(MAIN);
  }

  @Test
  void singerKnowsNoSql() {
    noClasses()
        .that()
        .resideInAPackage("..singer..")
        .should()
        .dependOnClassesThat(resideInAPackage("java.sql.."))
        .check(MAIN);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("snapchatads.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void noTypeNameOccursTwice() {
    Map<String, List<String>> byName =
        Stream.concat(MAIN.stream(), classesBeside(ArchitectureTest.class).stream())
            .filter(
                type ->
                    type.getName().startsWith("snapchatads.")
                        && type.getSimpleName().matches("[A-Z].*"))
            .collect(
                Collectors.groupingBy(
                    JavaClass::getSimpleName,
                    Collectors.mapping(JavaClass::getName, Collectors.toList())));

    assertThat(byName.values().stream().filter(types -> types.size() > 1)).isEmpty();
  }

  @Test
  void eachPackageIsSmallAndSaysWhatItIsFor() throws IOException {
    try (Stream<Path> paths = Files.walk(SOURCES)) {
      Map<Path, List<Path>> packages =
          paths.filter(Files::isRegularFile).collect(Collectors.groupingBy(Path::getParent));
      packages.forEach(
          (folder, files) ->
              assertThat(files)
                  .contains(folder.resolve("package-info.java"))
                  .hasSizeLessThanOrEqualTo(MOST_FILES_IN_PACKAGE + 1));
    }
  }
}
