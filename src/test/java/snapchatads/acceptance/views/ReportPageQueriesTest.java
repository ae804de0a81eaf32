package snapchatads.acceptance.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import snapchatads.testkit.Tap;

/** Runs the queries of docs/report.md on the demo's data. */
final class ReportPageQueriesTest {
  @Test
  void eachHasAnAnswer() throws IOException {
    String page = Files.readString(Path.of("docs", "report.md"));

    assertThat(Pattern.compile("(?s)```sql\n(.*?)```").matcher(page).results())
        .isNotEmpty()
        .allSatisfy(
            query ->
                assertThat(Tap.alone().run("query", "--demo", query.group(1)).stdout().lines())
                    .hasSizeGreaterThan(1));
  }
}
