package snapchatads.cli;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Map;

/** All that a command takes from the process around it. */
public record Environment(
    InputStream stdin,
    OutputStream stdout,
    OutputStream stderr,
    Map<String, String> variables,
    Terminal terminal,
    Clock clock,
    StopSignal stopSignal) {}
