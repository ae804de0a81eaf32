package snapchatads.config.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.config.Loading;
import snapchatads.json.Json;

class JsonFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void windowsFileWithCommentsReadsAsTheCleanOne(String charset) throws IOException {
    String text = "\ufeff// note\r\n{\r\n # note\r\n \"a\": [\"é😀\", /* note */ 1,],\r\n}\r\n";

    Path file = save(text, Charset.forName(charset));

    assertThat(Json.text(JsonFiles.read(file, "config"))).isEqualTo("{\"a\":[\"é😀\",1]}");
  }

  @Test
  void numbersKeepEveryDigit() throws IOException {
    String text = "[9007199254740993,123456789012345678901234567890,0.10000000000000000001,1.50]";

    assertThat(Json.text(JsonFiles.read(save(text, UTF_8), "state"))).isEqualTo(text);
  }

  @Test
  void treeIsReadFromTheMiddleOfAStream() throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser("[{\"a\":[true,null],\"b\":{}},7]")) {
      parser.nextToken();
      parser.nextToken();

      assertThat(Json.pretty(Json.read(parser)))
          .isEqualTo("{\n  \"a\": [\n    true,\n    null\n  ],\n  \"b\": {}\n}");
      assertThat(parser.nextToken()).isEqualTo(JsonToken.VALUE_NUMBER_INT);
    }
  }

  @Test
  void lastOfSeveralValuesCounts() throws IOException {
    assertThat(Json.text(JsonFiles.readLast(save("{\"a\":1}\n\n{\"a\":2}\n", UTF_8), "state")))
        .isEqualTo("{\"a\":2}");
    assertThat(JsonFiles.readLast(save(" \n", UTF_8), "state").isMissingNode()).isTrue();
  }

  @Test
  void blankLineFromPowerShellIsEmpty() throws IOException {
    for (String charset : List.of("UTF-8", "UTF-16LE")) {
      Path file = save("\ufeff\r\n", Charset.forName(charset));

      assertThat(JsonFiles.readLast(file, "state").isMissingNode()).as(charset).isTrue();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "a": “hunter2”}                  | curly quotes
          “a”: "hunter2"}                  | curly quotes
          "a":\u00a0"hunter2"}             | non-breaking spaces
          "a": "C:\\Users\\hunter2"}       | backslash
          "a": "hunter2                    | ends early
          "a": hunter2}                    | double quotes
          "a": 1}```                       | backticks
          "a": NaN}                        | no NaN
          "a": 007}                        | double quotes
          "a": 1e9999999999}               | double quotes
          "a": "hunter2" "b": 1}           | comma is missing
          hunter2: 1}                      | each key in double quotes
          "a" "hunter2"}                   | colon
          "a": ["hunter2"}                 | brackets
          "a": "hunter2", "a": "hunter3"}  | gives "a" twice
          "a": 1} {"b": "hunter2"}         | goes on after
          """)
  void syntaxErrorGivesPlaceAndHintButNoText(String secondLine, String hint) throws IOException {
    for (String charset : List.of("UTF-8", "UTF-16")) {
      Path file = save("{\n" + secondLine, Charset.forName(charset));

      assertThat(problems(file))
          .singleElement(STRING)
          .contains(file.toString(), "line 2, column ", hint)
          .doesNotContain("hunter");
    }
  }

  @Test
  void unreadableFileSaysWhy() throws IOException {
    assertThat(problems(folder.resolve("x.json"))).singleElement(STRING).contains("does not exist");
    assertThat(problems(folder)).singleElement(STRING).contains("is a directory");
    assertThat(problems(save("", UTF_8))).singleElement(STRING).contains("is empty");
    assertThat(problems(save("[\"café\"]", ISO_8859_1))).singleElement(STRING).contains("UTF-8");
    assertThat(problems(Path.of("{\"client_secret\": \"hunter2\"}")))
        .singleElement(STRING)
        .contains("in place of a path")
        .doesNotContain("hunter2");
    assertThat(problems(Path.of("{\"client_secret\": \"" + "hunter2".repeat(50) + "\"}")))
        .singleElement(STRING)
        .doesNotContain("hunter2");
  }

  @Test
  void manySimilarKeysAreRead() throws IOException {
    StringBuilder text = new StringBuilder("{");
    for (long i = 0; i < 300_000; i++) {
      text.append("\"key").append(1_000_000_000_000_000_000L + i).append("\":1,");
    }

    assertThat(JsonFiles.read(save(text + "}", UTF_8), "state").size()).isEqualTo(300_000);
  }

  @Test
  void inputPastALimitIsRefused() throws IOException {
    for (String text :
        List.of("[".repeat(101), "[" + "1,".repeat(2_000_000) + "1]", " ".repeat(49 << 20) + "1")) {
      assertThat(problems(save(text, UTF_8))).singleElement(STRING).contains("past a limit");
    }
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void pipeIsReadLikeAFile() throws Exception {
    String pipe = folder.resolve("pipe").toString();
    Path source = save("\ufeff[1]", Charset.forName("UTF-16LE"));
    assertThat(new ProcessBuilder("mkfifo", pipe).start().waitFor()).isZero();
    Process writer = new ProcessBuilder("cp", source.toString(), pipe).start();

    assertThat(Json.text(JsonFiles.read(Path.of(pipe), "config"))).isEqualTo("[1]");
    assertThat(writer.waitFor()).isZero();
  }

  private Path save(String text, Charset charset) throws IOException {
    return Files.write(folder.resolve("file.json"), text.getBytes(charset));
  }

  private static List<String> problems(Path file) {
    return Loading.problems(() -> JsonFiles.read(file, "config"));
  }
}
