package snapchatads.config.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.config.Config;
import snapchatads.config.Loading;
import snapchatads.config.Settings;

class DayBoundTest {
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
    "2026-05-04 00:00:00+05, 3, 3"
  })
  void dayInEachAccountsZone(String text, int inLosAngeles, int inDubai) {
    DayBound bound = Config.of(Map.of("start_date", text)).get(Settings.START_DATE);

    assertThat(bound.in(ZoneId.of("America/Los_Angeles")))
        .isEqualTo(LocalDate.of(2026, 5, inLosAngeles));
    assertThat(bound.in(ZoneId.of("Asia/Dubai"))).isEqualTo(LocalDate.of(2026, 5, inDubai));
  }

  @ParameterizedTest
  @CsvSource({
    "04/05/2026, ambiguous",
    "4.5.26, ambiguous",
    "2026-02-30, no such day",
    "2026-05-04T25:00:00, no such day",
    "2026-05-04T00:00:00+19:00, no such day",
    "0026-05-04, before 1900",
    "1777852800, not a date",
    "yesterday, not a date"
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
    "2026-05-04, 2026-05-03, 1"
  })
  void endMayNotFallOnAnEarlierDay(String start, String end, int problems) {
    assertThat(Loading.problems(() -> Config.of(Map.of("start_date", start, "end_date", end))))
        .hasSize(problems);
  }
}
