package snapchatads.destination.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.LoggerFactory;
import snapchatads.destination.file.FolderManifest.StoredStream;
import snapchatads.row.StreamColumn;
import snapchatads.row.ViewDefinition;

/**
 * The {@code views.sql} of a Parquet folder, which gives DuckDB a view of each stream, and the
 * views over those. All are temporary, so that none replaces anything in a user's database.
 */
record ViewsScript(Path folder, List<ViewDefinition> views) {
  private static final String MARK =
      "-- Written by each load, for DuckDB: duckdb -init views.sql\n";
  private static final String FOLDER =
      """
      -- If the folder is elsewhere now, first run: SET VARIABLE tap_folder = 'its/path';
      CREATE OR REPLACE TEMP MACRO tap_folder() AS COALESCE(getvariable('tap_folder'), %s);

      """;
  private static final String STREAM =
      """
      CREATE OR REPLACE TEMP VIEW "%s" AS FROM read_parquet(
        tap_folder() || '/%1$s/%s.parquet', union_by_name = true, hive_partitioning = false);
      """;

  /** Other files in a stream's folder are the user's. */
  private static final String MONTHS = "[0-9][0-9][0-9][0-9]-[0-9][0-9]";

  void write(FolderManifest manifest, WorkFolder work) throws IOException {
    StringBuilder script = new StringBuilder(MARK).append(FOLDER.formatted(pattern()));
    Map<String, List<String>> columns = new TreeMap<>();
    for (StoredStream stream : manifest.streams()) {
      List<String> parts =
          stream.files().keySet().stream()
              .filter(
                  part -> Files.exists(folder.resolve(stream.stem()).resolve(part + ".parquet")))
              .toList();
      if (!parts.isEmpty()) {
        String files = parts.equals(List.of(StreamFiles.ALL)) ? StreamFiles.ALL : MONTHS;
        script.append(STREAM.formatted(stream.stem(), files));
        columns.put(
            stream.stem(), stream.layout().columns().stream().map(StreamColumn::name).toList());
      }
    }
    List<ViewDefinition> possible = ViewDefinition.possible(views, columns);
    for (ViewDefinition view : possible) {
      script.append(
          "\n-- %s\nCREATE OR REPLACE TEMP VIEW %s AS\n%s;\n"
              .formatted(view.description(), view.name(), view.select()));
    }
    Path file = folder.resolve("views.sql");
    boolean exists = Files.exists(file, NOFOLLOW_LINKS);
    String old = Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    if (exists && !old.startsWith(MARK)) {
      LoggerFactory.getLogger(ViewsScript.class)
          .warn(
              "{} was not made by this tap, so it is left alone. Rename it to get the views.",
              file);
    } else if ((exists || !possible.isEmpty()) && !old.contentEquals(script)) {
      Path draft = Files.writeString(work.newScratchFile(), script);
      WorkFolder.flushFile(draft);
      WorkFolder.replace(file, draft);
    }
  }

  /** DuckDB takes a path for a glob, and splits that at a backslash on any system. */
  private String pattern() throws IOException {
    String path = folder.toRealPath().toString().replace(File.separatorChar, '/');
    return "'" + path.replaceAll("[\\[*?]", "[$0]").replace('\\', '?').replace("'", "''") + "'";
  }
}
