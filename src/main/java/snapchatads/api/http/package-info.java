/**
 * One request and its reply on the wire: {@code HttpCall} describes it for any endpoint, and {@code
 * Transport} sends it once. Only this package uses Apache HttpClient. Of {@code api} it uses {@code
 * api.error}.
 */
package snapchatads.api.http;
