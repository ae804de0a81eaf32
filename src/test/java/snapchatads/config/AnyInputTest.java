package snapchatads.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import snapchatads.config.value.ConnectionString;

/** Any text gives a value or a clear error. {@link Loading#problems} fails on other exceptions. */
class AnyInputTest {
  private static final String SECRET = "hunter2";

  @Property(seed = "1")
  void connectionStringNeverShowsItsSecret(
      @ForAll("connectionText") String before, @ForAll("connectionText") String after) {
    Loading load = new Loading();

    List<String> problems = load.connectionProblems(before + "OAuthClientSecret=" + SECRET + after);

    assertClear(problems);
    assertClear(load.warnings);
  }

  @Property(seed = "2")
  void quotingPreservesAnyValue(@ForAll String value, @ForAll boolean single) {
    String quote = single ? "'" : "\"";
    String quoted = quote + value.replace(quote, quote + quote) + quote;

    ConnectionString parsed = ConnectionString.parse("jdbc:snapchatads:A=" + quoted + ";B=2");

    assertThat(parsed.get("a").orElse("")).isEqualTo(value);
    assertThat(parsed.get("b")).contains("2");
  }

  @Property(seed = "3")
  void dateIsReadOrRefusedByName(@ForAll("dateText") String text) {
    List<String> problems = Loading.problems(() -> Config.of(Map.of("start_date", text)));

    assertClear(problems);
    assertThat(problems).allMatch(problem -> problem.startsWith("start_date"));
  }

  @Property(seed = "4")
  void instantFallsOnItsLocalDay(
      @ForAll @LongRange(max = 4_000_000_000L) long second,
      @ForAll @IntRange(min = -48, max = 56) int quarterHours,
      @ForAll("zones") ZoneId zone) {
    Instant instant = Instant.ofEpochSecond(second);
    ZoneOffset offset = ZoneOffset.ofTotalSeconds(quarterHours * 900);
    String text = DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atOffset(offset));

    LocalDate day =
        Config.of(Map.of("end_date", text)).get(Settings.END_DATE).in(zone, Instant.EPOCH);

    assertThat(instant)
        .isAfterOrEqualTo(day.atStartOfDay(zone).toInstant())
        .isBefore(day.plusDays(1).atStartOfDay(zone).toInstant());
  }

  @Property(seed = "5", tries = 3000)
  void everySettingReadsOrRefusesAnyText(
      @ForAll("keys") String key, @ForAll("valueText") String text) {
    Map<String, String> values = Map.of(key, text, "client_secret", SECRET);

    assertClear(Loading.problems(() -> Config.of(values)));
  }

  @Property(seed = "6", tries = 500)
  void damagedFileNeverShowsItsSecret(
      @ForAll @IntRange(max = 46) int at, @ForAll("valueText") String damage) {
    String clean = "{\"client_secret\": \"" + SECRET + "\", \"page_size\": 500} ";
    Loading load = new Loading();

    assertClear(load.fileProblems(clean.substring(0, at) + damage + clean.substring(at + 1)));
    assertClear(load.warnings);
  }

  private static void assertClear(List<String> messages) {
    assertThat(messages)
        .allSatisfy(m -> assertThat(m).isNotBlank().doesNotContain(SECRET, "\n", "Exception"));
  }

  @Provide
  Arbitrary<String> connectionText() {
    return text("; ; ; = ' \" Timeout= StartDate= AccountId= Reports= Other= Colour= [ { 1 a");
  }

  @Provide
  Arbitrary<String> dateText() {
    return text(
        "2026-05-04 2026-05-04T10:00 2026 -02 -31 / T :59 :61 .5 Z + -7 +1400 99999999 Dec 20 th days ago PM");
  }

  @Provide
  Arbitrary<String> valueText() {
    return text("[ ] { } \" ' : , \\ - . 0 1 e9 null \"name\" \"ad_accounts\" http:// jdbc:x: % @");
  }

  @Provide
  Arbitrary<String> keys() {
    return Arbitraries.of(Settings.all())
        .map(Setting::key)
        .filter(key -> !key.equals("client_secret"));
  }

  @Provide
  Arbitrary<ZoneId> zones() {
    return Arbitraries.of(ZoneId.getAvailableZoneIds().stream().sorted().toList()).map(ZoneId::of);
  }

  /** Mostly pieces of the grammar, since random characters alone would fail at the first one. */
  private static Arbitrary<String> text(String pieces) {
    Arbitrary<String> piece = Arbitraries.of(pieces.split(" ", -1));
    return Arbitraries.oneOf(
            piece, piece, piece, Arbitraries.of(" ", "\n"), Arbitraries.strings().ofMaxLength(3))
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }
}
