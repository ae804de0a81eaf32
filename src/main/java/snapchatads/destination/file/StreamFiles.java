package snapchatads.destination.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.time.ZoneOffset.UTC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import snapchatads.destination.DestinationException;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.TimeSpan;
import snapchatads.destination.file.FolderManifest.StoredStream;
import snapchatads.destination.file.RowOrder.KeyedLine;
import snapchatads.destination.file.format.FileCodec;
import snapchatads.destination.file.format.FileFormat;
import snapchatads.row.StreamColumn;

/** The files of one stream. Each holds a part of it: a month in UTC, or all. */
final class StreamFiles {
  static final String ALL = "all";

  private static final String PART = ALL + "|\\d{4}-\\d\\d";

  private final Path folder;
  private final FileFormat format;
  private final StreamSchema stream;
  private final String stem;
  private final StoredLayout layout;
  private final RowOrder order;
  private final FileCodec codec;
  private final Map<String, FileVersion> versions = new TreeMap<>();
  private final List<String> edited = new ArrayList<>();
  private final List<Path> strangers = new ArrayList<>();
  private boolean intact;

  /** Holds the folder against its manifest, and changes neither. */
  StreamFiles(
      Path folder,
      FolderManifest manifest,
      StreamSchema stream,
      List<String> parentIds,
      Collection<String> takenStems)
      throws IOException {
    this.folder = folder;
    this.format = manifest.format();
    this.stream = stream;
    StoredStream stored = manifest.stream(stream.name());
    stem = stored == null ? FileNames.stem(stream.name(), takenStems) : stored.stem();
    Map<String, List<FileVersion>> known = stored == null ? Map.of() : stored.files();
    refuseForeignFiles(known.keySet());
    intact = stored != null && stored.id().equals(stream.id());
    for (Map.Entry<String, List<FileVersion>> part : known.entrySet()) {
      FileVersion found = FileVersion.identify(path(part.getKey()), part.getValue());
      intact &= found != null;
      if (found != null && !found.equals(FileVersion.ABSENT)) {
        versions.put(part.getKey(), found);
      } else if (Files.exists(path(part.getKey()))) {
        edited.add(part.getKey());
      }
    }
    intact &= !versions.isEmpty();
    StoredLayout old = stored == null || versions.isEmpty() ? null : stored.layout();
    layout = StoredLayout.of(stream, parentIds, old, place().toString());
    order = new RowOrder(layout);
    codec = format.codec(stream.name(), layout.columns());
    for (StreamColumn column : stream.columns()) {
      if (codec.isTooNarrowFor(column)) {
        throw StoredLayout.changed(
            place().toString(), column.name() + " has more decimal places now");
      }
    }
  }

  /** Once the stream's folder is ours, the user may keep files of other names in it. */
  private void refuseForeignFiles(Set<String> ours) throws IOException {
    List<Path> found = List.of(place());
    if (format.isPartitioned() && Files.isDirectory(place())) {

      try (Stream<Path> files = Files.list(place())) {
        found =
            files
                .filter(file -> file.toString().endsWith("." + format.extension()))
                .sorted()
                .toList();
      }
    }
    List<Path> own = ours.stream().map(this::path).toList();
    for (Path file : found) {
      if (!Files.exists(file, NOFOLLOW_LINKS) || own.contains(file)) {
        continue;
      }
      if (ours.isEmpty() || String.valueOf(file.getFileName()).matches("(" + PART + ")\\.\\w+")) {
        throw new DestinationException(
            "%s was not made by this tap, so it is left alone. Move it, or load into another folder."
                .formatted(file),
            null);
      }
      strangers.add(file);
    }
  }

  /** Whether all the rows that the stream's bookmarks speak of are there. */
  boolean isIntact() {
    return intact;
  }

  void setAsideEditedFiles(Instant now, List<String> warnings) throws IOException {
    String time = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").withZone(UTC).format(now);
    for (String part : edited) {
      String name = stem + (part.equals(ALL) ? "" : "." + part) + ".edited-" + time;
      Path aside = folder.resolve(name + "." + format.extension());
      for (int number = 2; Files.exists(aside); number++) {
        aside = folder.resolve(name + "-" + number + "." + format.extension());
      }
      Files.move(path(part), aside);
      warnings.add(
          "%s was changed by another program. It is now %s, and the stream is read again."
              .formatted(path(part), aside.getFileName()));
    }
  }

  /**
   * Of files such as a sync tool's copies, which a reader of the stream's folder takes for rows.
   */
  void warnOfStrangers(List<String> warnings) {
    strangers.forEach(
        file ->
            warnings.add(
                "%s was not made by this tap, but a query of its folder counts its rows. Move it."
                    .formatted(file)));
  }

  void requireUntouched(String part) throws IOException {
    if (FileVersion.identify(path(part), List.of(version(part))) == null) {
      throw new DestinationException(
          path(part) + " was changed during the run, so it is left alone. Run again.", null);
    }
  }

  /** For the manifest: these files, or else the versions that are about to replace them. */
  StoredStream stored(Map<String, FileVersion> coming) {
    Set<String> parts = new TreeSet<>(versions.keySet());
    parts.addAll(coming.keySet());
    Map<String, List<FileVersion>> files = new TreeMap<>();
    for (String part : parts) {
      FileVersion now = version(part);
      files.put(part, Stream.of(now, coming.getOrDefault(part, now)).distinct().toList());
    }
    return new StoredStream(stream.id(), stem, layout, files);
  }

  void replace(String part, Path draft, FileVersion version) throws IOException {
    requireUntouched(part);
    WorkFolder.replace(path(part), draft);
    versions.put(part, version);
  }

  void delete(String part) throws IOException {
    requireUntouched(part);
    Files.deleteIfExists(path(part));
    Files.deleteIfExists(indexPath(part));
    versions.remove(part);
  }

  Set<String> parts() {
    return versions.keySet();
  }

  FileVersion version(String part) {
    return versions.getOrDefault(part, FileVersion.ABSENT);
  }

  String partOf(KeyedLine row) {
    return format.isPartitioned() && layout.time() != null
        ? row.time().substring(0, "uuuu-MM".length())
        : ALL;
  }

  static TimeSpan spanOf(String part) {
    if (part.equals(ALL)) {
      return TimeSpan.ALL;
    }
    YearMonth month = YearMonth.parse(part);
    return new TimeSpan(
        month.atDay(1).atStartOfDay(UTC).toInstant(),
        month.plusMonths(1).atDay(1).atStartOfDay(UTC).toInstant());
  }

  /** The stream's folder, or its one file. */
  private Path place() {
    return folder.resolve(format.isPartitioned() ? stem : stem + "." + format.extension());
  }

  Path path(String part) {
    return format.isPartitioned() ? place().resolve(part + "." + format.extension()) : place();
  }

  Path indexPath(String part) {
    return WorkFolder.in(folder).resolve("labels").resolve(stem + "." + part);
  }

  String stem() {
    return stem;
  }

  StreamSchema stream() {
    return stream;
  }

  StoredLayout layout() {
    return layout;
  }

  RowOrder order() {
    return order;
  }

  FileCodec codec() {
    return codec;
  }
}
