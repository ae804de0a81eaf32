package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.LoadedFolder;

@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderKillIT extends KilledLoads<LoadedFolder> {
  private final String format;

  FolderKillIT(String format) {
    this.format = format;
  }

  @Override
  protected LoadedFolder newDestination() {
    return new LoadedFolder(format);
  }

  /**
   * The manifest, the scratch files, and the folder in which the first stream's file is renamed.
   */
  @Override
  protected List<Supplier<Object>> gauges(LoadedFolder folder) {
    File manifest = folder.manifest().toFile();
    File scratch = folder.manifest().resolveSibling("scratch").toFile();
    File campaigns = folder.file("campaigns").toFile();
    return List.of(
        manifest::length, () -> Arrays.toString(scratch.list()), campaigns::lastModified);
  }

  @Override
  protected String phase(LoadedFolder folder) {
    try {
      if (Files.exists(folder.manifest())
          && TapRun.parse(Files.readString(folder.manifest())).findValues("files").stream()
              .anyMatch(files -> files.valueStream().anyMatch(versions -> versions.size() > 1))) {
        return format + " in a commit";
      }
      boolean staged =
          Files.exists(folder.path())
              && folder.fileNames().stream().anyMatch(name -> name.endsWith(".tmp"));
      return format + (staged ? " with scratch files" : " before or after");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  protected void assertNothingIsLeftOver(LoadedFolder folder) {
    assertThat(folder.fileNames())
        .allMatch(
            name ->
                name.matches("views\\.sql|\\w+(\\.csv|/(all|[-\\d]+)\\.parquet)")
                    || name.matches("\\.tap-snapchat-ads/(lock|manifest\\.json|labels/.*)"));
  }
}
