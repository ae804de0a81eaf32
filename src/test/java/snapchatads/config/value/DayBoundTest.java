package snapchatads.config.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.config.Config;
import snapchatads.config.Loading;
import snapchatads.config.Settings;

class DayBoundTest {
  /** The evening of May 3 in Los Angeles, and the morning of May 4 in Dubai. */
  private static final Instant NOW = Instant.parse("2026-05-04T03:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "2026-05-04, 4, 4",
    "2026/05/04, 4, 4",
    "2026.5.4, 4, 4",
    "20260504, 4, 4",
    "2026-05-04 00:00:00, 4, 4",
    "2026-05-04t9:30, 4, 4",
    "2026-05-04T23:59:55Z, 4, 5",
    "2026-05-04T00:00:00.000000Z, 3, 4",
    "2026-05-04 00:00:00 UTC, 3, 4",
    "2026-05-04T00:00:00+04:00, 3, 4",
    "2026-05-04 00:00:00 -0700, 4, 4",
    "2026-05-04 00:00:00+05, 3, 3",
    "'Mon, 4 May 2026 00:00:00 GMT', 3, 4",
    "'May 4, 2026 at 12:30 AM UTC', 3, 4",
    "'May 4, 2026, 9:30\u202fPM UTC', 4, 5",
    "today, 3, 4",
    "Yesterday, 2, 3",
    "2 days ago, 1, 2"
  })
  void dayInEachAccountsZone(String text, int inLosAngeles, int inDubai) {
    DayBound bound = Config.of(Map.of("start_date", text)).get(Settings.START_DATE);

    assertThat(bound.in(ZoneId.of("America/Los_Angeles"), NOW))
        .isEqualTo(LocalDate.of(2026, 5, inLosAngeles));
    assertThat(bound.in(ZoneId.of("Asia/Dubai"), NOW)).isEqualTo(LocalDate.of(2026, 5, inDubai));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          20 Dec 2026                | 2026-12-20
          December 20, 2026          | 2026-12-20
          20.12.2026                 | 2026-12-20
          20. 12. 2026               | 2026-12-20
          12/20/2026 12:00:00 AM     | 2026-12-20
          20-DEC-2026                | 2026-12-20
          20Dec2026                  | 2026-12-20
          2026 dec 20                | 2026-12-20
          Sunday, December 20th 2026 | 2026-12-20
          1st of April 2026          | 2026-04-01
          August 1, 2026             | 2026-08-01
          Sept. 3, 2026              | 2026-09-03
          05/05/2026                 | 2026-05-05
          1 day ago                  | 2026-05-03
          a week ago                 | 2026-04-27
          3 Months ago               | 2026-02-04
          2 years ago                | 2024-05-04
          """)
  void daysAsPeopleWriteThemWhateverTheHostsLocale(String text, LocalDate day) {
    Locale host = Locale.getDefault();
    try {
      for (String tag : List.of("en-US", "tr-TR", "ar-EG", "th-TH-u-ca-buddhist")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        assertThat(DayParser.parse(text).in(ZoneOffset.UTC, NOW)).isEqualTo(day);
      }
    } finally {
      Locale.setDefault(host);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "04/05/2026, ambiguous: 2026-04-05 or 2026-05-04",
    "04.05.2026, ambiguous",
    "20-Dec-26, ambiguous",
    "31 Feb 2026, no such day",
    "13/13/2026, no such day",
    "Monday 20 Dec 2026, no such day",
    "December 2026, not a date",
    "20 Dec, not a date",
    "-3 days ago, not a date",
    "101 years ago, more than 100 years",
    "4.5.26, ambiguous",
    "2026-02-30, no such day",
    "2026-05-04T25:00:00, no such day",
    "2026-05-04T00:00:00+19:00, no such day",
    "0026-05-04, before 1900",
    "1777852800, not a date",
    "last month, not a date"
  })
  void anythingElseIsRefused(String text, String cause) {
    assertThat(Loading.problems(() -> Config.of(Map.of("end_date", text))))
        .singleElement(STRING)
        .contains("end_date", text, cause, "year first");
  }

  @ParameterizedTest
  @CsvSource({
    "2026-05-04, 2026-05-04, 0",
    "2026-05-04T23:00:00Z, 2026-05-04, 0",
    "2026-05-04T10:00:00Z, 2026-05-04T00:00:00Z, 0",
    "2026-05-05T01:00:00+04:00, 2026-05-04T22:00:00Z, 0",
    "2026-05-04T00:00:00Z, 2026-05-03T00:00:00Z, 1",
    "2026-05-04, 2026-05-03, 1",
    "3 days ago, yesterday, 0",
    "yesterday, 1 week ago, 1",
    "2026-05-04, yesterday, 0"
  })
  void endMayNotFallOnAnEarlierDay(String start, String end, int problems) {
    assertThat(Loading.problems(() -> Config.of(Map.of("start_date", start, "end_date", end))))
        .hasSize(problems);
  }
}
