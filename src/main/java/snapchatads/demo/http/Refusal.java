package snapchatads.demo.http;

/** A request that Snap would refuse. */
public final class Refusal extends RuntimeException {
  private final int status;
  private final String code;

  public Refusal(int status, String code, String cause) {
    super(cause, null, false, false);
    this.status = status;
    this.code = code;
  }

  public static Refusal badRequest(String cause) {
    return new Refusal(400, "E1001", cause);
  }

  public static Refusal invalid(String parameter, String value) {
    return badRequest("Invalid value for parameter " + parameter + ": '" + value + "'");
  }

  public static Refusal unsupportedStats(String cause) {
    return new Refusal(400, "E1008", "Unsupported Stats Query: " + cause);
  }

  public static Refusal notFound(Call call) {
    return new Refusal(404, "E3003", "No such resource: " + call.path());
  }

  public static Refusal wrongMethod(Call call) {
    return new Refusal(405, "E1001", call.method() + " is not allowed on " + call.path());
  }

  public SimReply reply() {
    return SimReply.envelope(
        status,
        JsonFields.of("debug_message", getMessage())
            .and("display_message", "The request could not be completed.")
            .and("error_code", code));
  }
}
