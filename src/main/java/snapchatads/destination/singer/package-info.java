/**
 * Singer messages on a stream, with the record of sent rows by which a withdrawn one gets zeros.
 * Uses {@code destination}, {@code row}, {@code singer} and {@code json}.
 */
package snapchatads.destination.singer;
