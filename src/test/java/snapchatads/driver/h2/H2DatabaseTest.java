package snapchatads.driver.h2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.junit.jupiter.api.Test;
import snapchatads.testkit.Sql;

final class H2DatabaseTest {
  @Test
  void newConnectionsWorkAfterH2HasShutDownForWantOfMemory() throws SQLException {
    H2Database database = new H2Database(List.of(), List.of());
    H2Session old = database.connect();
    ((SessionLocal) old.getSession()).getDatabase().shutdownImmediately();

    assertThat(old.isClosed()).isTrue();
    try (H2Session next = database.connect()) {
      assertThat(Sql.rows(next.getMetaData().getTables(null, null, "sys_tables", null))).hasSize(1);
      assertThatThrownBy(() -> next.createStatement().execute("CREATE TABLE t (x INT)"))
          .hasMessageContaining("rights");
    } finally {
      database.close();
    }
  }
}
