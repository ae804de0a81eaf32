package snapchatads.cli.context;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.util.Map;
import snapchatads.cli.console.StopSignal;
import snapchatads.cli.console.Terminal;

/** All that a command takes from the process around it. */
public record ProcessEnvironment(
    InputStream stdin,
    OutputStream stdout,
    OutputStream stderr,
    Map<String, String> variables,
    Terminal terminal,
    Clock clock,
    StopSignal stopSignal) {}
