package snapchatads.testkit.snap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import snapchatads.demo.OAuth;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.SimReply;

/** Watches the tokens that are given out, ends them on cue, and plays the token variants. */
final class SimTokens implements Handler {
  private final Set<Variant> variants;
  private final Handler inner;
  private final List<String> issued = new CopyOnWriteArrayList<>();
  private final Set<String> liveHeaders = ConcurrentHashMap.newKeySet();
  private volatile String refreshToken = OAuth.REFRESH_TOKEN;

  SimTokens(Set<Variant> variants, Handler inner) {
    this.variants = variants;
    this.inner = inner;
  }

  List<String> issued() {
    return List.copyOf(issued);
  }

  String refreshToken() {
    return refreshToken;
  }

  void expire() {
    liveHeaders.clear();
  }

  boolean admits(Call call) {
    return liveHeaders.contains(call.header("Authorization"));
  }

  @Override
  public SimReply answer(Call call) throws IOException {
    if (Calls.token().test(call)) {
      return grant(call);
    }
    return Calls.api().test(call) && !admits(call) ? OAuth.unauthorized() : inner.answer(call);
  }

  private synchronized SimReply grant(Call call) throws IOException {
    Map<String, String> form = call.form();
    // The server behind knows one refresh token, which stands for whichever is valid now.
    form.computeIfPresent(
        "refresh_token", (name, sent) -> sent.equals(refreshToken) ? OAuth.REFRESH_TOKEN : "");
    SimReply reply =
        inner.answer(
            new Call(
                call.method(),
                call.origin(),
                call.path(),
                call.parameters(),
                call.headers(),
                Call.encode(form)));
    return reply.status() == 200
        ? ReplyTrees.edit(reply, body -> note(body, form.containsKey("refresh_token")))
        : reply;
  }

  private void note(ObjectNode body, boolean refresh) {
    if (variants.contains(Variant.REFRESH_ENDS_OLDER_ACCESS_TOKENS)) {
      expire();
    }
    String token = body.get("access_token").asText();
    issued.add(token);
    liveHeaders.add("Bearer " + token);
    if (refresh && variants.contains(Variant.REFRESH_TOKEN_ROTATES)) {
      refreshToken = "rotated-refresh-token-" + issued.size();
      body.put("refresh_token", refreshToken);
    } else if (refresh && variants.contains(Variant.REFRESH_TOKEN_NOT_RETURNED)) {
      body.remove("refresh_token");
    } else {
      body.put("refresh_token", refreshToken);
    }
    if (variants.contains(Variant.SCOPE_NOT_RETURNED)) {
      body.remove("scope");
    }
  }
}
