package snapchatads.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameMatcherTest {
  private static final List<String> KNOWN =
      List.of("ads", "ad_squads", "campaigns", "ad_stats_daily", "ad_stats_hourly");

  @ParameterizedTest
  @CsvSource({
    "Campains, ' Did you mean campaigns?'",
    "asd, ' Did you mean ads?'",
    "adstats_dialy, ' Did you mean ad_stats_daily?'",
    "stats, ' Did you mean ad_stats_daily or ad_stats_hourly?'",
    "invoices, ''",
    "'', ''"
  })
  void suggestsOnlyWhatIsClose(String typed, String suggestion) {
    assertThat(NameMatcher.suggest(typed, KNOWN)).isEqualTo(suggestion);
  }
}
