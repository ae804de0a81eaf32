package snapchatads.tap.read.stats;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import snapchatads.calendar.DayRange;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.SliceOutput;

/** Reads one window of a stats stream, noting which rows it had and what they spent. */
final class StatsWindow {
  private static final int IDS_IN_QUERY = 200;

  private final Source source;
  private final SliceOutput output;
  private final SourceTable.Stats stats;
  private final DayRange window;
  private final List<Select> queries;
  private final StatsKeys keys;
  private final int spendPlace;
  private final int finalPlace;
  private final RowKeyBitmap sent;
  private final DailySpend spend = new DailySpend();

  StatsWindow(
      Source source,
      SliceOutput output,
      SourceTable.Stats stats,
      StreamParent account,
      DayRange window)
      throws SQLException {
    this.source = source;
    this.output = output;
    this.stats = stats;
    this.window = window;
    SourceTable table = output.stream().table();
    // These two are needed even where they are not to be sent.
    List<SourceColumn> fields = new ArrayList<>(output.stream().fields());
    spendPlace = include(fields, table.field("spend"));
    finalPlace = include(fields, table.field("is_final"));
    keys = new StatsKeys(table, stats, fields, window);
    sent = keys.newSet();
    Select all = Select.of(table, fields, account);
    queries =
        table.isSeries()
            ? source.dialect().during(source.database(), table, all, window)
            : List.of(all);
  }

  private static int include(List<SourceColumn> fields, Optional<SourceColumn> wanted) {
    wanted.filter(field -> !fields.contains(field)).ifPresent(fields::add);
    return wanted.map(fields::indexOf).orElse(-1);
  }

  /** The rows sent so far, zeros aside. */
  RowKeyBitmap sent() {
    return sent;
  }

  DailySpend spend() {
    return spend;
  }

  void sendRows() throws SQLException, IOException {
    for (Select query : queries) {
      output.copy(
          query,
          (row, records) -> {
            StatsKeys.Bucket bucket = keys.bucket(row);
            sent.add(keys.id(row), keys.dimension(row), bucket.number());
            spend.add(
                bucket.date(),
                spendPlace >= 0 && row[spendPlace] instanceof Long micros ? micros : 0,
                finalPlace < 0 || !Boolean.FALSE.equals(row[finalPlace]));
            records.send(row);
          });
    }
  }

  /**
   * Adds the rows that other attribution settings may have left in the target: days on which an
   * entity has no numbers but conversions that the present settings do not count.
   */
  void findOutdated(Predicate<LocalDate> outdated, RowKeyBitmap missing) throws SQLException {
    // With no metric named, all count: the old rows may have had some that are not selected now.
    SourceTable table = output.stream().table();
    StatsKeys found = new StatsKeys(table, stats, table.keys(), window);
    for (Select query : queries) {
      Optional<Select> widest =
          source.dialect().underWidestAttribution(query.selecting(table.keys()));
      if (widest.isPresent()) {
        source
            .database()
            .read(
                widest.get(),
                0,
                output.warnings(),
                row -> {
                  StatsKeys.Bucket bucket = found.bucket(row);
                  if (outdated.test(bucket.date())) {
                    missing.add(found.id(row), found.dimension(row), bucket.number());
                  }
                  return true;
                });
      }
    }
    missing.removeAll(sent);
  }

  /** Overwrites these rows with zeros. The driver supplies their names, parents and dates. */
  void sendZeros(RowKeyBitmap missing) throws SQLException, IOException {
    List<String> ids = missing.ids();
    for (int from = 0; from < ids.size(); from += IDS_IN_QUERY) {
      List<String> some = ids.subList(from, Math.min(ids.size(), from + IDS_IN_QUERY));
      Optional<Select> zeros = source.dialect().zeroRows(queries.get(0), some);
      if (zeros.isEmpty()) {
        output
            .warnings()
            .accept(
                "Rows of %s in %s are gone from the source, and this driver cannot send zeros for them."
                    .formatted(output.stream().id(), window));
        return;
      }
      output.copy(
          zeros.get(),
          (row, records) -> {
            for (List<String> dimension : missing.dimensions()) {
              if (missing.contains(keys.id(row), dimension, keys.bucket(row).number())) {
                keys.setDimension(row, dimension);
                records.send(row);
              }
            }
          });
    }
  }
}
