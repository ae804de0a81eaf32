package snapchatads.destination.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.DestinationException;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.file.format.FileFormat;
import snapchatads.json.Json;

/** What a folder holds: the files that are the tap's own, and the state that their rows cover. */
final class FolderManifest {
  private static final int FORMAT = 1;
  private static final String FILE_NAME = "manifest.json";

  /**
   * @param id the stream whose bookmarks speak of these files; empty if none do
   * @param stem the name of its file or folder
   * @param files by part, the version that is in place. During a commit, either of two
   */
  record StoredStream(
      String id, String stem, StoredLayout layout, Map<String, List<FileVersion>> files) {}

  private final Map<String, StoredStream> streams = new TreeMap<>();
  private final FileFormat format;
  private final boolean demo;
  private final JsonNode state;

  private FolderManifest(FileFormat format, boolean demo, JsonNode state) {
    this.demo = demo;
    this.format = format;
    this.state = state;
  }

  /** Without a wanted format, a folder keeps its own, and a new one gets CSV. */
  static FolderManifest read(Path folder, @Nullable FileFormat wanted, boolean demo)
      throws IOException {
    Path file = WorkFolder.in(folder).resolve(FILE_NAME);
    if (!Files.exists(file)) {
      return new FolderManifest(
          Objects.requireNonNullElse(wanted, FileFormat.CSV), demo, MissingNode.getInstance());
    }
    try (JsonParser parser = Json.FACTORY.createParser(Files.readAllBytes(file))) {
      JsonNode json = Json.read(parser);
      if (json.required("format").asInt() > FORMAT) {
        throw new DestinationException(
            folder + " was written by a newer version of the tap. Upgrade.", null);
      }
      FolderManifest manifest =
          new FolderManifest(
              FileFormat.of(json.required("file_format").asText()), demo, json.required("state"));
      if (json.path("demo").asBoolean() != demo) {
        throw new DestinationException(
            "%s holds %s rows, and the demo's are never mixed with real ones. Load into another folder."
                .formatted(folder, demo ? "real" : "invented"),
            null);
      }
      if (wanted != null && wanted != manifest.format) {
        throw new DestinationException(
            "%s holds %s files. Load %s into another folder."
                .formatted(folder, manifest.format.extension(), wanted.extension()),
            null);
      }
      json.required("streams")
          .forEachEntry((name, stream) -> manifest.streams.put(name, parseStream(stream)));
      return manifest;
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw new DestinationException(
          file + " is damaged. Restore the folder from a copy, or load into a new one.", e);
    }
  }

  private static StoredStream parseStream(JsonNode json) {
    Map<String, List<FileVersion>> files = new TreeMap<>();
    json.required("files")
        .forEachEntry(
            (part, versions) ->
                files.put(
                    FileNames.requireSafe(part),
                    versions.valueStream().map(FileVersion::parse).toList()));
    return new StoredStream(
        json.required("id").asText(),
        FileNames.requireSafe(json.required("stem").asText()),
        StoredLayout.parse(json.required("layout")),
        files);
  }

  FileFormat format() {
    return format;
  }

  JsonNode state() {
    return state;
  }

  @Nullable StoredStream stream(String name) {
    return streams.get(name);
  }

  List<StoredStream> streams() {
    return List.copyOf(streams.values());
  }

  List<String> stems() {
    return streams.values().stream().map(StoredStream::stem).toList();
  }

  void put(String name, StoredStream stream) {
    // A catalog can rename a stream. The files under its old name then fall behind its bookmarks.
    streams.replaceAll(
        (otherName, other) ->
            other.id.equals(stream.id)
                ? new StoredStream("", other.stem, other.layout, other.files)
                : other);
    streams.put(name, stream);
  }

  /** Does not bind a folder that has no files yet to a format. */
  void save(WorkFolder work, JsonNode newState) throws IOException {
    Path file = work.resolve(FILE_NAME);
    if (!Files.exists(file) && streams.values().stream().allMatch(each -> each.files.isEmpty())) {
      return;
    }
    ObjectNode json = Json.object().put("format", FORMAT).put("file_format", format.extension());
    json.put("demo", demo).set("state", newState);
    ObjectNode byName = json.putObject("streams");
    streams.forEach(
        (name, stream) -> {
          ObjectNode entry = byName.putObject(name).put("id", stream.id).put("stem", stream.stem);
          entry.set("layout", stream.layout.toJson());
          ObjectNode files = entry.putObject("files");
          stream.files.forEach(
              (part, versions) ->
                  files.putArray(part).addAll(versions.stream().map(FileVersion::toJson).toList()));
        });
    Path draft = Files.write(work.newScratchFile(), (Json.text(json) + "\n").getBytes(UTF_8));
    WorkFolder.flushFile(draft);
    WorkFolder.replace(file, draft);
    WorkFolder.flushFolder(work.resolve(""));
  }
}
