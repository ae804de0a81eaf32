package snapchatads.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ValidTextTest {
  private static final String HIGH = "\uD83D";
  private static final String LOW = "\uDE00";

  @Test
  void eachNulAndEachHalfOfAPairIsReplaced() {
    assertThat(ValidText.of("\0a" + LOW + HIGH + HIGH + LOW + "b" + HIGH))
        .isEqualTo("\uFFFDa\uFFFD\uFFFD" + HIGH + LOW + "b\uFFFD");
  }

  @Test
  void plainTextIsNotCopied() {
    String text = "Grüße\t\\u0000 広告";

    assertThat(ValidText.of(text)).isSameAs(text);
  }

  @Test
  void aNameThatIsCutForAMessageEndsInNoHalf() {
    assertThat(NameMatcher.shown("a".repeat(63) + HIGH + LOW)).endsWith("a\uFFFD...");
  }
}
