package snapchatads.tap.read.stats;

import java.util.List;
import snapchatads.calendar.DaySet;
import snapchatads.confirm.SpendDifference;

/**
 * What a window's rows came to, held against the account's own spend.
 *
 * @param spend in millionths
 * @param withSpend the days on which the stream had some
 * @param compared the finalized days that had rows, or should have
 * @param unconfirmed the days that have kept the rows which they had
 * @param due the days that the next run must read again, however old they are by then
 * @param silent whether days that had spend have fallen silent
 * @param lacksMetric whether Snap refused one
 */
record WindowResult(
    long spend,
    DaySet withSpend,
    DaySet compared,
    List<SpendDifference> differences,
    DaySet unconfirmed,
    DaySet due,
    boolean silent,
    boolean lacksMetric) {}
