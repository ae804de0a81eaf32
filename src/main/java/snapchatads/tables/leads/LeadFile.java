package snapchatads.tables.leads;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.UUID;
import java.util.stream.LongStream;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.calendar.DayRange;
import snapchatads.tables.Split;
import snapchatads.tables.cache.Spool;

/**
 * An account's export, fetched whole and checked before it gives a row: a lead that was cut off
 * would stay in a destination for good. It is kept in a spool, which leaves no file behind.
 */
final class LeadFile implements AutoCloseable {
  private static final int MOST_MEGABYTES = 1024;
  private static final int MOST_LEADS = 3_000_000;
  private static final String FEWER_DAYS = "Read fewer days, with a later start_date.";
  private static final int BYTES_AT_ONCE = 65_536;

  private final Spool spool;
  private final String accountId;

  /** Half of each lead's hash, sorted. A map would take five times the heap. */
  private long[] hashes = new long[0];

  private LeadFile(Spool spool, String accountId) {
    this.spool = spool;
    this.accountId = accountId;
  }

  static LeadFile read(InputStream body, Spool spool, String accountId)
      throws IOException, FailedAttempt {
    LeadFile file = new LeadFile(spool, accountId);
    try {
      file.check(file.copy(body));
      return file;
    } catch (Throwable failure) {
      file.close();
      throw failure;
    }
  }

  /** Whether the file ends with a line break. */
  private boolean copy(InputStream body) throws IOException, FailedAttempt {
    long size = 0;
    byte last = '\n';
    byte[] bytes = new byte[BYTES_AT_ONCE];
    for (int count; (count = body.readNBytes(bytes, 0, bytes.length)) > 0; ) {
      size += count;
      if (size > (long) MOST_MEGABYTES << 20) {
        throw FailureClassifier.pastLimit(MOST_MEGABYTES + " MB of leads", FEWER_DAYS);
      }
      spool.write(bytes, 0, count);
      last = bytes[count - 1];
    }
    spool.close();
    return last == '\n' || last == '\r';
  }

  private void check(boolean endsLine) throws FailedAttempt {
    LongStream.Builder found = LongStream.builder();
    LeadLines lines = new LeadLines(spool.input());
    try {
      int count = 0;
      for (Lead lead; (lead = lines.next()) != null; ) {
        if (++count > MOST_LEADS) {
          throw FailureClassifier.pastLimit("3 million leads", FEWER_DAYS);
        } else if (lead.get("ad_account_id") instanceof String id
            && !id.equalsIgnoreCase(accountId)) {
          throw FailureClassifier.ofFile("holds leads of another account");
        }
        found.add(lead.hash(accountId).getMostSignificantBits());
      }
    } catch (CsvParseException e) {
      throw FailureClassifier.ofFile("is cut off or is not CSV");
    }
    if (lines.lacksHeader()) {
      throw FailureClassifier.ofFile("has no header with Date and Ad Id");
    } else if (lines.endsShort() && !endsLine) {
      throw FailureClassifier.ofFile("is cut off");
    }
    hashes = found.build().toArray();
    Arrays.sort(hashes);
  }

  /** Gives the leads of these days, and returns how many lines have more cells than the header. */
  long copyTo(Split.RowSink rows, DayRange days) throws InterruptedException {
    // Equal leads share a day, so each export that has this day numbers them alike.
    int[] seen = new int[hashes.length];
    LeadLines lines = new LeadLines(spool.input());
    for (Lead lead; (lead = lines.next()) != null; ) {
      UUID hash = lead.hash(accountId);
      int number = ++seen[Arrays.binarySearch(hashes, hash.getMostSignificantBits())];
      if (!(lead.get("date") instanceof LocalDate day) || days.contains(day)) {
        rows.add(lead.row(hash + "-" + number, accountId));
      }
    }
    return lines.linesWithExtraCells();
  }

  @Override
  public void close() {
    spool.discard();
  }
}
