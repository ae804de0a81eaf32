package snapchatads.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class LineEncoderTest {
  private static final Object[] VALUES = {
    null,
    0L,
    7L,
    Long.MIN_VALUE,
    "",
    "x",
    "y".repeat(300),
    new BigDecimal("1.0"),
    new BigDecimal("1.00")
  };

  @Test
  void aLineDependsOnItsOwnRowAloneWhateverCameBefore() {
    Random random = new Random(1);
    Object[] row = new Object[6];
    LineEncoder lines =
        LineEncoder.separated(
            row.length, ", ", ";", (column, value) -> Objects.toString(value, "").getBytes(UTF_8));
    for (int i = 0; i < 5000; i++) {
      for (int changes = random.nextInt(8); changes > 0; changes--) {
        row[random.nextInt(row.length)] = VALUES[random.nextInt(VALUES.length)];
      }

      assertThat(new String(lines.encode(row).toBytes(), UTF_8))
          .isEqualTo(
              Arrays.stream(row)
                  .map(value -> Objects.toString(value, ""))
                  .collect(Collectors.joining(", ", "", ";")));
    }
  }
}
