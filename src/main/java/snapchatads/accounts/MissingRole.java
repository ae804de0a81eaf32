package snapchatads.accounts;

/** Snap lists organizations and accounts in which the user has no role, and then refuses them. */
public final class MissingRole {
  private MissingRole() {}

  /**
   * Whether a refusal is only worth a warning, since nobody has reason to expect those rows.
   *
   * @param named whether the settings or the query ask for the parent
   * @param readBefore whether it has given such rows, in this run or an earlier one
   */
  public static boolean excusesRefusal(boolean named, boolean readBefore) {
    return !named && !readBefore;
  }
}
