package snapchatads.testkit.snap;

/** Ways in which Snap may behave where its documentation is silent or contradicts itself. */
public enum Variant {
  REFRESH_TOKEN_NOT_RETURNED,
  /** Each refresh gives a new refresh token and ends the one that was used. */
  REFRESH_TOKEN_ROTATES,
  REFRESH_ENDS_OLDER_ACCESS_TOKENS,
  SCOPE_NOT_RETURNED,
  /** Otherwise they are 400. */
  TOKEN_ERRORS_ARE_401,

  ERROR_BODIES_EMPTY,
  /** 404 with E3003 stands in for every 403. */
  NO_ACCESS_IS_NOT_FOUND,
  STATUS_IN_LOWER_CASE,
  /** {@code status} stands in for {@code request_status}. */
  STATUS_UNDER_SHORT_KEY,

  /** Otherwise it has an empty {@code paging}. */
  LAST_PAGE_WITHOUT_PAGING,
  /** An empty page with a {@code next_link} comes before every page. */
  EMPTY_PAGES,
  /** At most 3 entities a page, or 200 targeting rows, whatever was asked. */
  SMALL_PAGES,
  /** Organizations, invoices, transactions and product feeds come one a page. */
  UNDOCUMENTED_LISTS_PAGED,
  LIST_LIMIT_UNDER_50_REFUSED,
  /** On catalogs, product sets and all targeting lists but postal codes. */
  UNDOCUMENTED_LIMIT_OVER_500_REFUSED,

  FEED_PASSWORD_HIDDEN,
  /** {@code daily_spend_currency} and {@code parentId} stand in for their other spellings. */
  OTHER_FIELD_SPELLINGS,
  TRACKING_URLS_AS_STRINGS,
  /**
   * Envelopes, entities and stats get {@code brand_new_field}, an object; so does each {@code
   * regulations}.
   */
  NEW_FIELDS,
  /** Every entity's {@code status} and {@code type} become {@code BRAND_NEW}. */
  NEW_ENUM_VALUES,
  /** Otherwise they get 404. */
  RETIRED_TARGETING_LISTS_EMPTY,

  AD_SQUAD_BREAKDOWN_ON_ACCOUNT_REFUSED,
  /** Otherwise it is in the stat object. */
  STATS_PAGING_IN_WRAPPER,
  STATS_PAGING_AT_TOP,
  /** An end after the account's next midnight, or at HOUR after the next hour. */
  FUTURE_END_REFUSED,
  /** 31 days with a clock change in autumn are an hour too long. */
  DAY_LIMIT_COUNTS_ELAPSED_TIME,
  /** Otherwise they are refused. */
  UNKNOWN_METRICS_IGNORED,
  /** Each row also has {@code swipes} and {@code unasked_metric}. */
  UNASKED_METRICS,
  /** 12 is written {@code 12.0}. */
  COUNTS_AS_DECIMALS,
  TIMES_IN_UTC,
  /** The stat object lacks its granularity and the attribution windows. */
  STATS_ECHOES_ABSENT,
  FINALIZATION_FIELDS_ABSENT,
  /** Conversions become final a day after the other metrics. */
  CONVERSIONS_FINAL_LATER,
  /** Reach, average screen time and story metrics are missing for today and yesterday. */
  RECENT_REACH_ABSENT,
  /** At DAY the entity has {@code dimension_stats}, whose rows carry their own times. */
  DIMENSION_STATS_ON_ENTITY,
  /** On the days that have the newer age buckets. */
  OLD_AGE_BUCKET_ZERO,
  /**
   * An empty {@code timeseries}, {@code stats}, {@code dimension_stats} or breakdown is left out.
   */
  EMPTY_STATS_KEYS_ABSENT,
  /** With {@code omit_empty}, an entity without numbers takes no place on a page. */
  IDLE_ENTITIES_LEFT_OUT,
  DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS,
  DELETED_CAMPAIGN_STATS_NOT_FOUND;

  /** Whether Snap then says something else, rather than the same thing in another way. */
  public boolean changesData() {
    return switch (this) {
      case TRACKING_URLS_AS_STRINGS,
          NEW_FIELDS,
          NEW_ENUM_VALUES,
          FINALIZATION_FIELDS_ABSENT,
          CONVERSIONS_FINAL_LATER,
          RECENT_REACH_ABSENT,
          OLD_AGE_BUCKET_ZERO,
          DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS ->
          true;
      default -> false;
    };
  }
}
