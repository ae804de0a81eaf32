package snapchatads.tap.read.stats;

import java.time.LocalDate;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.config.Settings;
import snapchatads.config.value.DayBound;
import snapchatads.destination.DestinationException;
import snapchatads.tap.read.ReadContext;

/**
 * Tells the user what the settings leave wrong or missing in a destination, where no run mends it.
 */
record LeftBehind(ReadContext context, StatsStream stream) {
  /**
   * Windows do not replace all rows of another level or length, and sums would count them twice.
   */
  void guardRowsOfFormerReport() {
    String former = StatsStream.rowsIn(StatsBookmark.definitionIn(context.bookmark()));
    String present = StatsStream.rowsIn(stream.definition());
    if (!former.equals(present)) {
      String problem =
          "The report %s has rows by \"%s\", which do not add up with rows by \"%s\". Give it a new name, or delete its file or table."
              .formatted(context.stream().id(), former, present);
      if (context.destination().changesRows()) {
        throw new DestinationException(problem, null);
      }
      context.log().doubt(context.stream().id(), null, problem);
    }
  }

  /** A start such as "3 days ago" moves on, whether or not a run has read the days behind it. */
  void warnOfSkippedDays(StatsBookmark before) {
    LocalDate lastRead = before.lastDay();
    LocalDate first = stream.wanted().first();
    if (lastRead != null
        && lastRead.isBefore(first)
        && context.config().find(Settings.START_DATE).filter(DayBound::isRelative).isPresent()) {
      warn(
          "start_date has moved past days that no run has read in full for %s. Read them with --backfill %s..%s, and run more often or start earlier."
              .formatted(context.parent(), lastRead, first.minusDays(1)));
    }
  }

  void warnOfOutdatedDays(StatsBookmark after) {
    DaySet left = after.outdated().within(after.known()).without(DaySet.of(stream.wanted()));
    if (!left.isEmpty()) {
      DayRange days = left.span(context.parent().zone());
      warn(
          "Stats of %s outside this run's dates have another attribution or time zone. Replace them with --backfill %s..%s."
              .formatted(context.parent(), days.first(), days.last()));
    }
  }

  private void warn(String message) {
    context.log().doubt(null, context.parentId(), message);
  }
}
