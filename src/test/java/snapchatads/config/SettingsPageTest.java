package snapchatads.config;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import snapchatads.config.Setting.Trait;
import snapchatads.config.value.ValueParser;
import snapchatads.support.Product;

class SettingsPageTest {
  private static final Path PAGE = Path.of("docs/settings.md");

  @Test
  void tablesFollowTheDeclarations() throws IOException {
    String page = Files.readString(PAGE);
    page = withTable(page, "settings", "| Key | In a connection string", false, this::names);
    page = withTable(page, "properties", "| Property", true, s -> code(s.propertyName()));
    page = page.replace("/" + Product.version(), "/VERSION");
    if (Boolean.getBoolean("rewriteDocs")) {
      Files.writeString(PAGE, page);
    }

    assertThat(Files.readString(PAGE))
        .as("The page is stale. Rewrite it: mvn test -Dtest=SettingsPageTest -DrewriteDocs=true")
        .isEqualTo(page);
  }

  @Test
  void examplesLoad() throws IOException {
    Loading load = new Loading();

    assertThat(blocks("json"))
        .isNotEmpty()
        .allSatisfy(json -> assertThat(load.fileProblems(json)).isEmpty());
    assertThat(blocks("text"))
        .isNotEmpty()
        .allSatisfy(
            url ->
                assertThat(
                        Config.ofConnection(url, load.info, load.warnings::add)
                            .missingCredentials())
                    .isEmpty());
    assertThat(load.warnings).isEmpty();
  }

  private static List<String> blocks(String language) throws IOException {
    return List.of(Files.readString(PAGE).split("```", -1)).stream()
        .filter(block -> block.startsWith(language + "\n"))
        .map(block -> block.substring(language.length()))
        .toList();
  }

  private static String withTable(
      String page, String name, String head, boolean driver, Function<Setting<?>, String> names) {
    String start = "<!-- generated: " + name + " -->\n";
    String header = head + " | Value | Default | Meaning |\n";
    String rows =
        Settings.all().stream()
            .filter(setting -> setting.is(Trait.DRIVER_ONLY) == driver)
            .map(setting -> "| " + names.apply(setting) + " | " + cells(setting) + " |\n")
            .collect(joining());
    assertThat(page).contains(start);
    int from = page.indexOf(start) + start.length();
    return page.substring(0, from)
        + header
        + header.replaceAll("[^|\n]+", "---")
        + rows
        + page.substring(page.indexOf("<!-- end -->", from));
  }

  private String names(Setting<?> setting) {
    return code(setting.key())
        + " | "
        + (setting.is(Trait.TAP_ONLY) ? "" : code(setting.propertyName()));
  }

  private static String cells(Setting<?> setting) {
    ValueParser<?> form = setting.form();
    String value =
        form.choices().isEmpty()
            ? form.type().name().toLowerCase(Locale.ROOT)
            : form.choices().stream().map(SettingsPageTest::code).collect(joining(", "));
    String unset = setting.is(Trait.CREDENTIAL) ? "required" : "";
    return String.join(
        " | ",
        value + (setting.isSecret() ? ", secret" : ""),
        setting.defaultText().map(SettingsPageTest::code).orElse(unset),
        setting.description());
  }

  private static String code(String text) {
    return "`" + text + "`";
  }
}
