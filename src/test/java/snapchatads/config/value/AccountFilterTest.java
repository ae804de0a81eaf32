package snapchatads.config.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.config.Config;
import snapchatads.config.Loading;

class AccountFilterTest {
  private static final String ID = "8adc3db7-8148-4fbf-999c-8d2266369d74";

  private final Loading load = new Loading();

  @Test
  void emptyOrganizationListSelectsEverything() {
    AccountFilter filter = load.file("{\"org_account_ids\": []}").accounts();

    assertThat(filter.selects("o", "a")).isTrue();
    assertThat(filter.names("a")).isFalse();
    assertThat(load.warnings).isEmpty();
  }

  @Test
  void accountMustPassEverySetting() {
    AccountFilter filter =
        load.file(
                """
                {"exclude_ad_account_ids": "b, d", "org_account_ids": [
                  {"organisation_id": "o1", "ad_accounts": ["a", "b"]}, {"organization_id": "o2"}]}
                """)
            .accounts();

    assertThat(filter.selects("o1", "a")).isTrue();
    assertThat(filter.selects("o2", "c")).isTrue();
    assertThat(filter.selects("o1", "b")).isFalse();
    assertThat(filter.selects("o1", "c")).isFalse();
    assertThat(filter.selects("o2", "d")).isFalse();
    assertThat(filter.selectsOrganization("o3")).isFalse();
    assertThat(filter.namedAccounts()).containsExactly("a");
    assertThat(filter.namedOrganizations()).containsExactly("o1", "o2");
  }

  @Test
  void uuidsMatchInAnyCase() {
    AccountFilter filter =
        Config.of(Map.of("ad_account_ids", ID.toUpperCase(Locale.ROOT))).accounts();

    assertThat(filter.selects("o", ID)).isTrue();
    assertThat(filter.namedAccounts()).containsExactly(ID);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "ad_account_ids": []                                                 | list is empty
          "ad_account_ids": " , "                                              | list is empty
          "ad_account_ids": [null, ""]                                         | list is empty
          "ad_account_ids": [{"id": "a"}]                                      | plain list
          "ad_account_ids": "a", "exclude_ad_account_ids": "a"                 | No account passes
          "org_account_ids": ["o"]                                             | Write each entry as
          "org_account_ids": [{"ad_accounts": ["a"]}]                          | Write each entry as
          "org_account_ids": [{"organisation_id": "o", "ad_account": ["a"]}]   | mean ad_accounts?
          """)
  void filterThatCannotBeMeantIsRefused(String fields, String advice) {
    assertThat(load.fileProblems("{" + fields + "}")).singleElement(STRING).contains(advice);
  }

  @Test
  void organizationWithNoAccountsRunsWithAWarning() {
    AccountFilter filter =
        load.file("{\"org_account_ids\": [{\"organisation_id\": \"o\", \"ad_accounts\": []}]}")
            .accounts();

    assertThat(filter.selectsOrganization("o")).isTrue();
    assertThat(filter.selects("o", "a")).isFalse();
    assertThat(load.warnings).singleElement(STRING).contains("no account is read");
  }

  @Test
  void blankAccountListRunsWithAWarning() {
    assertThat(load.file("{\"ad_account_ids\": \"\"}").accounts().selects("o", "a")).isTrue();
    assertThat(load.warnings).singleElement(STRING).contains("ad_account_ids is blank");
  }
}
