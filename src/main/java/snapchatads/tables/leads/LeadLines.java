package snapchatads.tables.leads;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.support.ValidText;

/** One pass over Snap's CSV file. Columns are found by their headers, in any order and spelling. */
final class LeadLines {
  private static final int MOST_CHARACTERS_IN_LINE = 100_000;

  private final Iterator<CsvRecord> lines;
  private final List<String> headers = new ArrayList<>();
  private final List<@Nullable String> columns = new ArrayList<>();
  private boolean hasText;
  private boolean lastIsShort;
  private long shortLines;
  private long longLines;

  LeadLines(InputStream file) {
    lines =
        CsvReader.builder()
            .detectBomHeader(true)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .allowUnclosedQuote(false)
            .maxBufferSize(2 * MOST_CHARACTERS_IN_LINE)
            .build(
                CsvRecordHandler.of(
                    limits ->
                        limits
                            .maxFieldSize(MOST_CHARACTERS_IN_LINE)
                            .maxRecordSize(MOST_CHARACTERS_IN_LINE)),
                file)
            .iterator();
  }

  /** Null after the last. Throws a CsvParseException, whose message may quote the file. */
  @Nullable Lead next() {
    while (lines.hasNext()) {
      List<String> cells = lines.next().getFields();
      if (headers.isEmpty()) {
        tryAsHeader(cells);
        continue;
      }
      Lead lead = new Lead();
      for (int i = 0; i < cells.size(); i++) {
        boolean named = i < headers.size();
        lead.put(named ? columns.get(i) : null, named ? headers.get(i) : unnamed(i), cells.get(i));
      }
      if (!lead.isEmpty()) {
        lastIsShort = cells.size() < headers.size();
        shortLines += lastIsShort ? 1 : 0;
        longLines += cells.stream().skip(headers.size()).allMatch(String::isBlank) ? 0 : 1;
        return lead;
      }
    }
    return null;
  }

  private void tryAsHeader(List<String> cells) {
    hasText |= !cells.stream().allMatch(String::isBlank);
    List<String> known = cells.stream().flatMap(cell -> LeadColumns.under(cell).stream()).toList();
    if (!known.containsAll(List.of("date", "ad_id"))) {
      return;
    }
    for (String cell : cells) {
      String header = ValidText.of(cell.strip());
      headers.add(header.isEmpty() || headers.contains(header) ? unnamed(headers.size()) : header);
      columns.add(LeadColumns.under(header).filter(name -> !columns.contains(name)).orElse(null));
    }
  }

  private static String unnamed(int place) {
    return "column " + (place + 1);
  }

  /** An empty file needs none. */
  boolean lacksHeader() {
    return hasText && headers.isEmpty();
  }

  /** Whether the last line is the only one with fewer cells than the header. */
  boolean endsShort() {
    return lastIsShort && shortLines == 1;
  }

  long linesWithExtraCells() {
    return longLines;
  }
}
