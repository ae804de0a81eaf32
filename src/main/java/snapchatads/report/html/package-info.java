/** A report as one HTML page, with no script and nothing to fetch. Uses {@code report}. */
package snapchatads.report.html;
