package snapchatads.api.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static snapchatads.api.StubServer.ADS;
import static snapchatads.api.StubServer.ONE_AD;

import com.fasterxml.jackson.core.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;

class EnvelopeTest {
  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api();
  private final List<Ids> readers = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'request_status':'SUCCESS','ads':[{'sub_request_status':'SUCCESS','ad':{'id':'1'}}]}",
        "{'ads':[{'ad':{'id':'1'},'sub_request_status':'success'}],'status':'success'}\n",
        "{'paging':{},'new':{'ads':[1]},'ads':[{'new':[{'ad':{}}],'ad':{'id':'1'}}]}",
        "{'paging':null,'error_code':null,'ads':[{'paging':{'next_link':''},'ad':{'id':'1'}}]}"
      })
  void readsEveryFormOfAGoodLastPage(String reply) throws Exception {
    server.answer(reply);

    Page<Ids> page = api.get(ADS, Ids::new);

    assertThat(page.items().ids).containsExactly("1");
    assertThat(page.items().discarded).isFalse();
    assertThat(page.next()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                   | is not a JSON object
          []                                                   | is not a JSON object
          <html>Welcome</html>                                 | cut off or is not JSON
          {'ads':[{'ad':{'id':'1'}}                            | cut off or is not JSON
          {'ads':[{'ad':{'id':'1'}}]                           | cut off or is not JSON
          {'ads':[]} oops                                      | cut off or is not JSON
          {'ads':[]}{}                                         | goes on after its JSON
          {}                                                   | has no list "ads"
          {'request_status':'SUCCESS','advertisements':[{}]}   | has no list "ads"
          {'ads':null}                                         | has no list "ads"
          {'ads':{'id':'1'}}                                   | has no list "ads"
          {'ads':[null]}                                       | without "ad"
          {'ads':[{'ad':'1'}]}                                 | without "ad"
          {'ads':[{'ad':{'id':'1'}}],'request_status':'PARTIAL'} | status PARTIAL
          {'ads':[],'error_code':'E0001','request_id':'r-9'}   | E0001 (request_id r-9)
          {'ads':[{'ad':{},'sub_request_status':'ERROR'}]}     | item with the status ERROR
          {'ads':[{'sub_request_error_reason':'E3003 gone'}]}  | E3003 gone
          {'ads':[],'paging':'more'}                           | not an object
          {'ads':[],'paging':{'next_link':2}}                  | not text
          {'ads':[{'ad':{'link':'?a'}},{'ad':{'link':'?b'}}]}  | two different next_links
          """)
  void aFlawedReplyIsRetriedAndNeverAnEmptyResult(String reply, String cause) {
    server.answer(reply);

    SnapException failure = failureOf(ADS);

    assertThat(failure.kind()).isEqualTo(ErrorKind.FAILED);
    assertThat(failure).hasMessageContaining(cause);
    assertThat(readers).hasSize(12).allMatch(reader -> reader.discarded);
  }

  @ParameterizedTest
  @CsvSource({
    "200, E3002, FORBIDDEN",
    "200, E3003, NOT_FOUND",
    "200, E3004, NOT_FOUND",
    "400, E3004, NOT_FOUND",
    "200, E1004, REFUSED",
    "200, CAT_VALIDATION_ERROR_INVALID_CURSOR, REFUSED",
    "200, E1008, REFUSED",
    "200, E9001, TOO_LARGE",
    "400, E9001, TOO_LARGE",
    "503, E9001, TOO_LARGE",
    "400, E3002, FORBIDDEN",
    "410, E0001, NOT_FOUND",
    "418, E0001, REFUSED"
  })
  void aRefusalIsClassifiedWithoutARetry(int status, String code, ErrorKind kind) {
    String reply = "{'request_status':'ERROR','debug_message':'why','error_code':'" + code + "'}";
    server.handle(exchange -> StubServer.send(exchange, status, reply));

    SnapException failure = failureOf(ADS.splittable());

    assertThat(failure.kind()).isEqualTo(kind);
    assertThat(failure).hasMessageContaining(code + "; why");
    assertThat(server.requests).hasSize(1);
  }

  @Test
  void aRefusalCarriesAllOfSnapsWordsAndNoneOfOurs() {
    String words = "x".repeat(500) + " saves stub-access-token " + "y".repeat(500);
    server.answer("{'error_code':'E1004','debug_message':'" + words + "','request_id':'r-9'}");

    assertThat(failureOf(ADS).snapWords())
        .isEqualTo("E1004; " + words.replace("stub-access-token", "***"));
  }

  @Test
  void aSuccessWithoutItsListIsAskedForAgainUnlessSomethingElseWitnessesIt() throws Exception {
    server.answer("{'ads':[],'paging':{'next_link':'?cursor=2'}}");
    Request laterPage = api.get(ADS.witnessed(), Ids::new).next();
    server.answer("{'request_status':'SUCCESS','request_id':'r-9','paging':{}}");

    assertThat(requestsForNoItems(ADS.witnessed())).isEqualTo(1);
    assertThat(requestsForNoItems(ADS)).isEqualTo(3);
    assertThat(requestsForNoItems(laterPage)).isEqualTo(3);
  }

  private int requestsForNoItems(Request request) throws Exception {
    server.requests.clear();
    assertThat(api.get(request, Ids::new).items().ids).isEmpty();
    return server.requests.size();
  }

  @Test
  void snapsWordsComeOutAsOneShortLineWithoutSecrets() {
    String words = "bad\\nstub-access\\u001b-token \\u202e" + "x".repeat(9000);
    String reply = "{'debug_message':'" + words + "','request_id':'r-9'}";
    server.handle(exchange -> StubServer.send(exchange, 400, reply));

    assertThat(failureOf(ADS).getMessage())
        .startsWith("Snap answered 400: bad ")
        .contains("(request_id r-9)")
        .doesNotContain("stub-access")
        .matches("[ -~]{1,700}");
  }

  @Test
  void readsGzipOfSeveralMembers() throws Exception {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    body.write(gzip(ONE_AD.substring(0, 9)));
    body.write(gzip(ONE_AD.substring(9)));
    answerInGzip(body.toByteArray());

    assertThat(api.get(ADS, Ids::new).items().ids).containsExactly("1");
  }

  @Test
  void gzipWithoutItsChecksumIsAFailure() throws Exception {
    byte[] whole = gzip(ONE_AD);
    answerInGzip(Arrays.copyOf(whole, whole.length - 8));

    assertThat(failureOf(ADS).kind()).isEqualTo(ErrorKind.FAILED);
  }

  @Test
  void nestingOrAStringPastItsLimitIsRefusedAtOnce() {
    server.answer("{'ads':[],'x':" + "[".repeat(101) + "]".repeat(101) + "}");
    assertThat(failureOf(ADS)).hasMessageContainingAll("past a limit", "nesting", "(100)");

    server.answer("{'ads':[{'ad':{'id':'" + "x".repeat(5_000_001) + "'}}]}");
    assertThat(failureOf(ADS)).hasMessageContainingAll("past a limit", "String", "(5000000)");
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void aReadersOwnFailurePassesThroughWithoutARetry() {
    UncheckedIOException fullDisk = new UncheckedIOException(new IOException("disk full"));
    Ids reader =
        new Ids() {
          @Override
          public String read(JsonParser parser) {
            throw fullDisk;
          }
        };

    assertThatThrownBy(() -> api.get(ADS, () -> reader)).isSameAs(fullDisk);
    assertThat(server.requests).hasSize(1);
  }

  private SnapException failureOf(Request request) {
    return catchThrowableOfType(SnapException.class, () -> api.get(request, this::newReader));
  }

  private Ids newReader() {
    Ids reader = new Ids();
    readers.add(reader);
    return reader;
  }

  private void answerInGzip(byte[] body) {
    server.handle(
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          StubServer.send(exchange, 200, body);
        });
  }

  private static byte[] gzip(String json) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(StubServer.bytes(json));
    }
    return bytes.toByteArray();
  }
}
