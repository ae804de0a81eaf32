package snapchatads.accounts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import snapchatads.config.Config;

class AccountDirectoryTest {
  private static final String ID = "8adc3db7-8148-4fbf-999c-8d2266369d74";

  private static AccountDirectory<Exception> naming(String ids) {
    return new AccountDirectory<>(Config.of(Map.of("ad_account_ids", ids)).accounts());
  }

  private static Account account(String id, String name) {
    return new Account(id, name, "o", null, null, null);
  }

  @Test
  void uuidsMatchInAnyCase() {
    AccountDirectory<Exception> directory = naming(ID.toUpperCase(Locale.ROOT));
    directory.add(account(ID, "Shoes"), true);

    assertThat(directory.unseen()).isEmpty();
  }

  @Test
  void invisibleAccountGetsTheListOfVisibleOnes() {
    AccountDirectory<Exception> directory = naming("a, 007");
    directory.add(account("b", "Hats\n"), true);
    directory.add(account("a", "Shoes"), true);

    assertThat(directory.unseen()).containsOnlyKeys("007");
    assertThat(directory.unseen().get("007"))
        .contains("cannot see ad account 007.", "a (Shoes), b (Hats?)");
  }
}
