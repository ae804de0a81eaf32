package snapchatads.tables.leads;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.export.AsyncReport;
import snapchatads.api.export.Download;
import snapchatads.api.http.Address;
import snapchatads.api.request.Request.Purpose;
import snapchatads.calendar.DayRange;
import snapchatads.config.Config;
import snapchatads.config.StatsRange;
import snapchatads.tables.Column;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.AccountList;
import snapchatads.tables.accounts.AccountResolver;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;

/** The answers to lead forms. Each scan exports all whole days that Snap still has. */
public final class LeadsTable implements Table {
  private static final int KEPT_DAYS = 30;

  /** Short, since a lead cannot be had later, and a day that has expired costs only a request. */
  private static final Duration TIME_TO_ASK = Duration.ofHours(1);

  /** The start, and polls for a report that takes Snap some seconds. */
  private static final int USUAL_REQUESTS = 4;

  private static final Map<String, Level> ID_COLUMNS =
      Stream.of(Level.values()).collect(Collectors.toMap(Level::idColumn, level -> level));

  @Override
  public String name() {
    return "leads";
  }

  @Override
  public String description() {
    return "One row per lead form that a person sent: personal data. Snap keeps it for 30 days.";
  }

  @Override
  public List<Column> columns() {
    return LeadColumns.ALL;
  }

  @Override
  public Optional<RequestCost> onRequest() {
    return Optional.of((scan, account) -> USUAL_REQUESTS);
  }

  @Override
  public boolean isHistory() {
    return true;
  }

  @Override
  public int keptDays() {
    return KEPT_DAYS;
  }

  @Override
  public boolean isPersonal() {
    return true;
  }

  @Override
  public List<Split> plan(Scan scan) throws SnapException, InterruptedException {
    return AccountResolver.parts(scan, ID_COLUMNS, this::read);
  }

  private void read(Scan scan, Account account, Split.RowSink rows)
      throws SnapException, InterruptedException {
    ReadCache snapshot = scan.snapshot();
    Config config = snapshot.config();
    ZoneId zone = AccountList.zone(account.timezone());
    DayRange days =
        StatsRange.within(
            config, StatsRange.kept(KEPT_DAYS, zone, snapshot.now(), TIME_TO_ASK), snapshot.now());
    if (days.isEmpty() || !days.start().isBefore(end(days, snapshot))) {
      return;
    }
    String link = link(scan, account, days);
    // Only the settings may cost a row that Snap has sent.
    DayRange wanted =
        StatsRange.within(config, new DayRange(LocalDate.MIN, LocalDate.MAX, zone), snapshot.now());
    try (LeadFile file =
        Download.of(link, config, body -> LeadFile.read(body, snapshot.newSpool(), account.id()))) {
      long odd = file.copyTo(rows, wanted);
      if (odd > 0) {
        scan.warn(
            "In %d of the leads of %s, Snap's file has more cells than headers, so answers may stand in the wrong columns. The rest is in other_fields."
                .formatted(odd, account.label()));
      }
    }
  }

  private String link(Scan scan, Account account, DayRange days)
      throws SnapException, InterruptedException {
    try {
      return export(scan.snapshot(), account, days);
    } catch (SnapException e) {
      // In a run of many hours, the oldest day may have expired since the start.
      if (e.kind() != ErrorKind.REFUSED || days.count() < KEPT_DAYS - 1) {
        throw e;
      }
      String link = export(scan.snapshot(), account, days.from(days.first().plusDays(1)));
      scan.warn(
          "Snap no longer gives the leads of %s for %s. Those that an earlier run has read stay."
              .formatted(days.first(), account.label()));
      return link;
    }
  }

  private String export(ReadCache snapshot, Account account, DayRange days)
      throws SnapException, InterruptedException {
    DateTimeFormatter local = DateTimeFormatter.ISO_OFFSET_DATE_TIME.withZone(days.zone());
    return new AsyncReport(snapshot.api(), snapshot.config(), new Purpose(name(), account.id()))
        .link(
            Address.of(List.of("adaccounts", account.id(), "leads_report"))
                .with("async_format", "csv")
                .with("start_time", local.format(days.start()))
                .with("end_time", local.format(end(days, snapshot))));
  }

  /** Snap is not known to take an end in the future, and for stats it takes only whole hours. */
  private static Instant end(DayRange days, ReadCache snapshot) {
    Instant hour = snapshot.now().atZone(days.zone()).truncatedTo(ChronoUnit.HOURS).toInstant();
    return hour.isBefore(days.end()) ? hour : days.end();
  }
}
