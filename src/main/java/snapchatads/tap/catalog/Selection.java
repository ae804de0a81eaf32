package snapchatads.tap.catalog;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Settings;
import snapchatads.row.StreamColumn;
import snapchatads.singer.Catalog;
import snapchatads.singer.CatalogEntry;
import snapchatads.source.Source;
import snapchatads.source.schema.SourceTable;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.SelectedStream;

/**
 * The streams and columns of a run. Streams are chosen by the first of these that is given: the
 * {@code table} setting, globs, the catalog, and {@code select} or else the defaults, with {@code
 * extra_streams}. Columns are always the catalog's.
 */
public final class Selection {
  private static final String EXTRA = "extra_streams names the stream";

  private final Source source;
  private final List<SelectedStream> streams = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> problems = new ArrayList<>();
  private final Map<String, List<SourceTable>> unknownColumns = new LinkedHashMap<>();

  private Selection(Source source) {
    this.source = source;
  }

  public static Selection of(Source source, @Nullable Catalog catalog, List<String> globs) {
    Selection selection = new Selection(source);
    selection.choose(catalog, globs);
    selection.warnOfUnknownColumns();
    if (selection.streams.isEmpty() && selection.problems.isEmpty()) {
      // All that was asked for may be retired.
      selection.problems.addAll(selection.warnings);
      selection.problems.add(
          catalog == null
              ? "No stream is selected. Choose some with --select, --table or a catalog."
              : "The catalog selects no stream. Set \"selected\": true in the metadata of those you"
                  + " want, under the empty breadcrumb.");
    }
    InputException.throwIfAny(selection.problems);
    return selection;
  }

  /** The tables that {@code extra_streams} names. */
  static Set<String> extraStreams(Source source) {
    Selection selection = new Selection(source);
    Set<String> extra = selection.named(source.config().get(Settings.EXTRA_STREAMS), EXTRA);
    InputException.throwIfAny(selection.problems);
    return extra;
  }

  public List<SelectedStream> streams() {
    return streams;
  }

  public List<String> warnings() {
    return warnings;
  }

  private void choose(@Nullable Catalog catalog, List<String> globs) {
    Map<String, CatalogEntry> entries = new LinkedHashMap<>();
    Optional<String> one = source.config().find(Settings.TABLE);
    boolean catalogChooses = catalog != null && one.isEmpty() && globs.isEmpty();
    for (CatalogEntry entry : catalog == null ? List.<CatalogEntry>of() : catalog.entries()) {
      Optional<SourceTable> table = source.table(entry.id());
      if (table.isPresent()) {
        CatalogEntry other = entries.put(table.get().name(), entry);
        if (other != null) {
          problems.add(
              "The catalog lists %s twice, as %s and as %s. Remove one."
                  .formatted(table.get().stream(), other.id(), entry.id()));
        }
      } else if (catalogChooses && entry.isSelected()) {
        missing(entry.id(), "The catalog selects the stream");
      }
    }
    Set<String> extra = named(source.config().get(Settings.EXTRA_STREAMS), EXTRA);
    List<String> select = source.config().get(Settings.SELECT);
    boolean byDefault = one.isEmpty() && globs.isEmpty() && select.isEmpty();
    Set<String> chosen;
    if (one.isPresent()) {
      chosen = named(List.of(one.get()), "The settings name the table");
    } else if (!globs.isEmpty()) {
      chosen = matching(globs, "--select", extra);
    } else {
      chosen = matching(select, "select", Set.of());
      chosen.addAll(extra);
    }
    for (SourceTable table : source.tables()) {
      CatalogEntry entry = entries.get(table.name());

      if (catalogChooses
          ? entry != null && entry.isSelected()
          : (byDefault && table.selectedByDefault()) || chosen.contains(table.name())) {
        streams.add(
            entry == null
                ? SelectedStream.of(
                    table, table.stream(), table.fields(), CatalogChoices.usualReplication(table))
                : configured(table, entry));
      }
    }
    if (catalogChooses
        && !select.isEmpty()
        && !chosen.equals(
            streams.stream().map(each -> each.table().name()).collect(Collectors.toSet()))) {
      warnings.add(
          "The catalog selects other streams than select does, and the catalog wins. Choose streams in only one of them.");
    }
  }

  private Set<String> named(List<String> names, String where) {
    Set<String> tables = new HashSet<>();
    for (String name : names) {
      source
          .table(name)
          .ifPresentOrElse(table -> tables.add(table.name()), () -> missing(name, where));
    }
    return tables;
  }

  private Set<String> matching(List<String> globs, String where, Set<String> extra) {
    Set<String> chosen = new HashSet<>();
    Set<String> passedOver = new TreeSet<>();
    for (String given : globs) {
      String glob = given.trim().toLowerCase(Locale.ROOT);
      List<SourceTable> fitting = fitting(glob);
      List<String> onRequest = new ArrayList<>();
      for (SourceTable table : fitting) {
        (table.onRequest() && !table.stream().equals(glob) ? onRequest : chosen).add(table.name());
      }
      if (fitting.isEmpty()) {
        missing(given, where + " names the stream");
      } else if (onRequest.size() == fitting.size()) {
        problems.add(
            "The pattern %s fits only streams on request, which no pattern selects. Name those you want: %s."
                .formatted(given, String.join(", ", onRequest)));
      }
      onRequest.stream().filter(extra::contains).forEach(passedOver::add);
    }
    passedOver.removeAll(chosen);
    if (!passedOver.isEmpty()) {
      warnings.add(
          "No pattern selects a stream on request, so this run leaves out %s. Select each by its name."
              .formatted(String.join(", ", passedOver)));
    }
    return chosen;
  }

  private List<SourceTable> fitting(String glob) {
    Pattern pattern =
        Pattern.compile(
            Pattern.quote(glob)
                .replaceAll("\\*+", "*")
                .replace("*", "\\E.*\\Q")
                .replace("?", "\\E.\\Q"));
    return source.tables().stream()
        .filter(table -> pattern.matcher(table.stream()).matches())
        .toList();
  }

  private void missing(String name, String where) {
    if (source.dialect().isRetired(name)) {
      warnings.add("Snap has retired " + name + ", so it is left out.");
    } else {
      List<String> known = source.tables().stream().map(SourceTable::stream).toList();
      String hint = NameMatcher.suggest(name, known);
      problems.add(
          "%s %s, which does not exist.%s"
              .formatted(where, name, hint.isEmpty() ? whereToLook() : hint));
    }
  }

  private String whereToLook() {
    List<String> onRequest =
        source.tables().stream().filter(SourceTable::onRequest).map(SourceTable::stream).toList();
    return " --discover lists those that do."
        + (onRequest.isEmpty()
            ? ""
            : " On request there are also " + String.join(", ", onRequest) + ".");
  }

  private SelectedStream configured(SourceTable listed, CatalogEntry entry) {
    CatalogChoices choices = new CatalogChoices(entry, warnings::add, problems::add);
    SourceTable table = choices.keyed(listed);
    Replication replication = choices.replication(table);
    noteUnknownColumns(table, entry);
    List<StreamColumn> columns =
        table.fields().stream()
            .filter(
                column ->
                    table.keys().contains(column)
                        || column.equals(replication.bookmarkColumn())
                        || entry.selects(column.name()))
            .toList();
    return SelectedStream.of(table, entry.outputName(), columns, replication);
  }

  /** Only the streams that have days, each to be read whatever its bookmark says. */
  public Selection forBackfill() {
    List<SelectedStream> all = List.copyOf(streams);
    streams.clear();
    for (SelectedStream stream : all) {
      Optional<Replication> again = stream.replication().forBackfill();
      again.ifPresent(way -> streams.add(new SelectedStream(stream.table(), stream.schema(), way)));
    }
    if (streams.stream().allMatch(stream -> stream.schema().time() == null)) {
      String nothing =
          "--backfill reads daily and hourly stats again, and none of those is selected.";
      if (streams.isEmpty()) {
        throw new InputException(nothing);
      }
      warnings.add(nothing);
    }
    return this;
  }

  /** A destination that replaces a parent's rows must be able to tell them. */
  public void keepParentColumns() {
    streams.replaceAll(SelectedStream::withParentColumn);
  }

  private void noteUnknownColumns(SourceTable table, CatalogEntry entry) {
    Set<String> columns = new HashSet<>(table.columnNames());
    Set<String> objects = new HashSet<>();
    columns.forEach(column -> objects.addAll(CatalogEntry.selfAndParents(column)));
    entry.namedProperties().stream()
        .filter(name -> !objects.contains(name))
        .filter(name -> CatalogEntry.selfAndParents(name).stream().noneMatch(columns::contains))
        .forEach(
            name -> unknownColumns.computeIfAbsent(name, unused -> new ArrayList<>()).add(table));
  }

  /** In one line, since another tap's catalog names the same few in dozens of streams. */
  private void warnOfUnknownColumns() {
    List<String> items = new ArrayList<>();
    String hint = "";
    for (Map.Entry<String, List<SourceTable>> unknown : unknownColumns.entrySet()) {
      List<SourceTable> tables = unknown.getValue();
      String where = tables.size() == 1 ? tables.get(0).stream() : tables.size() + " streams";
      items.add(unknown.getKey() + " in " + where);
      if (unknownColumns.size() == 1) {
        hint = NameMatcher.suggest(unknown.getKey(), tables.get(0).columnNames());
      }
    }
    if (!items.isEmpty()) {
      warnings.add(
          "The catalog names columns that do not exist: " + String.join(", ", items) + "." + hint);
    }
  }
}
