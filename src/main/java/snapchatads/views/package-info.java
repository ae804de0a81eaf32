/**
 * The report views, each defined once in SQL that H2, PostgreSQL and DuckDB run with the same exact
 * results. It knows the streams by name alone, and uses only {@code row}.
 */
package snapchatads.views;
