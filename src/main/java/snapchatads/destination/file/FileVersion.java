package snapchatads.destination.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import snapchatads.json.Json;

/** A file as the tap wrote it, by which it is known again. */
record FileVersion(long bytes, long modified, long checksum, long rows, int columns) {
  static final FileVersion ABSENT = new FileVersion(-1, 0, 0, 0, 0);

  static FileVersion of(Path file, long rows, int columns) throws IOException {
    return new FileVersion(Files.size(file), modified(file), checksum(file), rows, columns);
  }

  /** Which of these the file is, if any. It is only read if its time leaves a doubt. */
  static @Nullable FileVersion identify(Path file, List<FileVersion> versions) throws IOException {
    if (!Files.exists(file, NOFOLLOW_LINKS)) {
      return versions.contains(ABSENT) ? ABSENT : null;
    }
    long modified = modified(file);
    for (FileVersion each : versions) {
      if (each.bytes == Files.size(file)
          && ((versions.size() == 1 && each.modified == modified)
              || each.checksum == checksum(file))) {
        return new FileVersion(each.bytes, modified, each.checksum, each.rows, each.columns);
      }
    }
    return null;
  }

  private static long modified(Path file) throws IOException {
    return Files.getLastModifiedTime(file).toMillis();
  }

  private static long checksum(Path file) throws IOException {
    CRC32C checksum = new CRC32C();
    try (InputStream in = new CheckedInputStream(Files.newInputStream(file), checksum)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return checksum.getValue();
  }

  JsonNode toJson() {
    return Json.object()
        .put("bytes", bytes)
        .put("modified", modified)
        .put("crc32c", checksum)
        .put("rows", rows)
        .put("columns", columns);
  }

  static FileVersion parse(JsonNode json) {
    return new FileVersion(
        json.required("bytes").asLong(),
        json.required("modified").asLong(),
        json.required("crc32c").asLong(),
        json.required("rows").asLong(),
        json.required("columns").asInt());
  }
}
