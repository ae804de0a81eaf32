package snapchatads.tables.leads;

import static snapchatads.tables.Column.text;
import static snapchatads.tables.ColumnType.BOOLEAN;
import static snapchatads.tables.ColumnType.DATE;
import static snapchatads.tables.ColumnType.JSON;
import static snapchatads.tables.ColumnType.TEXT;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Column;

/** The columns of {@code leads}. Those of Snap's file are named as its headers are. */
final class LeadColumns {
  /** Stored keys are made of these, so a new column must not join them. */
  static final List<Column> IDENTIFYING = identifying();

  static final List<Column> ALL = all();
  static final List<String> NAMES = ALL.stream().map(Column::name).toList();

  private LeadColumns() {}

  private static List<Column> identifying() {
    List<Column> columns =
        new ArrayList<>(
            List.of(
                text("ad_id", "The ad that brought the lead."),
                Column.value("date", DATE, "The account's day on which the form was sent."),
                text("first_name", "The person's first name."),
                text("last_name", "The person's last name."),
                text("phone_number", "As it was typed."),
                text("email_address", "As it was typed."),
                text("address_line_1", "The street."),
                text("address_line_2", "The rest of the address."),
                text("address_level_1", "The city."),
                text("address_level_2", "The state or region."),
                text("postal_code", "The postal code."),
                Column.value("birthday", DATE, "The date of birth."),
                text("job_title", "The person's job."),
                text("company_name", "The person's employer.")));
    for (int i = 1; i <= 8; i++) {
      columns.add(text("custom_field_" + i, "An answer. Choices read `{Red:true, Blue:true}`."));
    }
    for (int i = 1; i <= 2; i++) {
      columns.add(text("consent_" + i, "A disclaimer, then `:true` or `:false`."));
    }
    return columns;
  }

  private static List<Column> all() {
    List<Column> columns = new ArrayList<>();
    columns.add(
        new Column(
            "id",
            TEXT,
            Column.Role.KEY,
            "A hash of the day, ad and answers, and a number that tells equal leads apart."));
    columns.add(text("ad_account_id", "Its ad account."));
    columns.add(text("campaign_id", "Its campaign."));
    columns.add(text("ad_squad_id", "Its ad squad."));
    columns.addAll(IDENTIFYING);
    for (int i = 1; i <= 2; i++) {
      columns.add(
          Column.value(
              "consent_" + i + "_given",
              BOOLEAN,
              "Whether the person agreed to `consent_" + i + "`."));
    }
    columns.add(
        text("preferred_status", "Preferred or Non-Preferred, by the qualifying questions."));
    columns.add(
        Column.value("other_fields", JSON, "Cells that have no column, or do not fit theirs."));
    return columns;
  }

  /** The column that takes the cells under one of Snap's headers. */
  static Optional<String> under(String header) {
    String folded = NameMatcher.fold(header).replace("adsetid", "adsquadid");
    return NAMES.stream()
        .filter(
            name ->
                NameMatcher.fold(name).equals(folded) && !name.matches("id|.*_given|other_fields"))
        .findFirst();
  }
}
