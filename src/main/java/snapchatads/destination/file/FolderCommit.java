package snapchatads.destination.file;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import snapchatads.destination.file.FileMerge.MergedFile;
import snapchatads.support.Parallel;

/**
 * Puts merged files in place, so that a kill at any moment does no harm. The manifest first names
 * both versions of each file, with the old state; then the files are renamed; then it names the new
 * versions, with the new state. In between, a file is known as ours, and its rows are read again.
 */
record FolderCommit(Path folder, FolderManifest manifest, WorkFolder work) {
  private static final long HEAP_FOR_EACH_MERGE = 100 << 20;
  private static final int MOST_MERGES_AT_ONCE = 4;

  void run(List<StreamFiles> streams, List<FileMerge> merges, JsonNode oldState, JsonNode newState)
      throws IOException {
    List<MergedFile> merged = runAll(merges);
    Map<StreamFiles, Map<String, FileVersion>> coming = new LinkedHashMap<>();
    for (StreamFiles stream : streams) {
      coming.put(stream, versionsAfter(stream, merged));
      manifest.put(stream.stream().name(), stream.stored(requireNonNull(coming.get(stream))));
    }
    manifest.save(work, oldState);

    Set<Path> folders = new HashSet<>(List.of(folder));
    for (MergedFile file : merged) {
      Map<String, FileVersion> kept = requireNonNull(coming.get(file.stream()));
      if (file.draft() != null && file.version().equals(kept.get(file.part()))) {
        file.stream().replace(file.part(), file.draft(), file.version());
      }
      folders.add(requireNonNull(file.stream().path(file.part()).getParent()));
    }
    for (Map.Entry<StreamFiles, Map<String, FileVersion>> each : coming.entrySet()) {
      StreamFiles stream = each.getKey();
      for (Map.Entry<String, FileVersion> part : each.getValue().entrySet()) {
        if (part.getValue().equals(FileVersion.ABSENT)) {
          stream.delete(part.getKey());
        }
      }
      manifest.put(stream.stream().name(), stream.stored(Map.of()));
    }
    for (Path changed : folders) {
      WorkFolder.flushFolder(changed);
    }
    manifest.save(work, newState);
  }

  /** Files without rows go, but for one if the stream has no other. */
  private static Map<String, FileVersion> versionsAfter(
      StreamFiles stream, List<MergedFile> merged) {
    TreeMap<String, FileVersion> versions = new TreeMap<>();
    stream.parts().forEach(part -> versions.put(part, stream.version(part)));
    merged.stream()
        .filter(file -> file.stream() == stream)
        .forEach(file -> versions.put(file.part(), file.version()));
    boolean hasRows = versions.values().stream().anyMatch(version -> version.rows() > 0);
    versions.replaceAll(
        (part, version) ->
            version.rows() > 0 || (!hasRows && part.equals(versions.firstKey()))
                ? version
                : FileVersion.ABSENT);
    return versions;
  }

  private List<MergedFile> runAll(List<FileMerge> merges) throws IOException {
    Runtime machine = Runtime.getRuntime();
    long fitInHeap = Math.max(1, machine.maxMemory() / HEAP_FOR_EACH_MERGE);
    int atOnce =
        (int) Math.min(fitInHeap, Math.min(MOST_MERGES_AT_ONCE, machine.availableProcessors()));
    try {
      return Parallel.map(merges, atOnce, merge -> merge.run(work));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
