package snapchatads.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import snapchatads.api.auth.SignIn;
import snapchatads.api.error.SnapException;
import snapchatads.cli.console.PrivateFile;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.config.Config;
import snapchatads.config.ConfigLoader;
import snapchatads.config.Setting;
import snapchatads.config.Settings;
import snapchatads.config.value.JsonFiles;
import snapchatads.json.Json;
import snapchatads.support.FileErrors;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;
import snapchatads.support.Product;

@Command(
    description = AuthCommand.PURPOSE,
    customSynopsis = Product.NAME + " auth --config FILE",
    footer = {
      "",
      "Creates the file if need be, and asks for the client_id, client_secret and",
      "redirect_uri of your Snap OAuth app unless it has them. The browser may be on",
      "another machine. With --demo nothing is saved.",
      "",
      "Example:",
      "  tap-snapchat-ads auth --config config.json"
    })
final class AuthCommand implements CliCommand {
  static final String PURPOSE = "Sign in to Snap and save a refresh token in the config.";

  @Override
  public ExitCode run(CommandContext context)
      throws IOException, SnapException, InterruptedException {
    Stderr stderr = context.stderr();
    Path path = context.options().configFile;
    if (context.options().demo) {
      signIn(context.config(existing(path)), context);
      stderr.print(
          "Signed in. The demo's token is not saved, so that it cannot replace a real one.");
      return ExitCode.COMPLETE;
    }
    if (path == null) {
      throw new InputException("auth needs --config FILE, to save the refresh token in.");
    }
    Config config = context.config(existing(path));
    try {
      PrivateFile.at(path).requireReplaceable();
    } catch (IOException e) {
      throw new InputException(cannotSave(path, e));
    }

    Map<Setting<String>, String> gained = signIn(config, context);
    save(gained, path);
    stderr.print("Saved the refresh token in " + path + ", which only you can read.");
    Config saved = ConfigLoader.load(path, context.environment().variables(), warning -> {});
    if (!saved.get(Settings.REFRESH_TOKEN).equals(gained.get(Settings.REFRESH_TOKEN))) {
      stderr.warn(
          Settings.REFRESH_TOKEN.environmentName()
              + " or jdbc_url overrides the new token. Remove the old one there.");
    }
    stderr.print("Next: " + Product.NAME + " check --config " + path);
    return ExitCode.COMPLETE;
  }

  /** Returns the user's answers and the refresh token. */
  private static Map<Setting<String>, String> signIn(Config given, CommandContext context)
      throws IOException, SnapException, InterruptedException {
    Stderr stderr = context.stderr();
    SignInPrompts prompts = new SignInPrompts(context.environment(), stderr);
    Map<Setting<String>, String> gained = new LinkedHashMap<>();
    Config config = given;
    for (Setting<String> setting :
        List.of(Settings.CLIENT_ID, Settings.CLIENT_SECRET, Settings.REDIRECT_URI)) {
      if (config.find(setting).isEmpty()) {
        if (gained.isEmpty()) {
          stderr.print(
              "Copy these from your OAuth app, under Business Details in Snap's Ads Manager.");
        }
        String key = setting.key();
        config =
            config.with(setting, setting.isSecret() ? prompts.askHidden(key) : prompts.ask(key));
        gained.put(setting, config.get(setting));
      }
    }

    SignIn signIn = new SignIn(config);
    String state = UUID.randomUUID().toString();
    stderr.print("Open this address in a browser on any machine, and allow access:");
    prompts.show(signIn.url(state));
    stderr.print("Snap then sends the browser to your redirect URI. That page need not load.");
    String code = RedirectUrl.codeIn(prompts.ask("Paste its address, or just the code"), state);
    gained.put(Settings.REFRESH_TOKEN, signIn.exchange(code));
    return gained;
  }

  /** Reads the file again, since the user may have edited it during the sign-in. */
  private static void save(Map<Setting<String>, String> values, Path path) throws IOException {
    ObjectNode json =
        existing(path) != null && JsonFiles.read(path, "config") instanceof ObjectNode old
            ? old
            : Json.object();
    values.forEach(
        (setting, value) -> {
          // The same key in another spelling would contradict the new value.
          String key = setting.key();
          json.properties()
              .removeIf(
                  f ->
                      !f.getKey().equals(key)
                          && NameMatcher.fold(f.getKey()).equals(NameMatcher.fold(key)));
          json.put(key, value);
        });
    try {
      PrivateFile.at(path).replace(Json.pretty(json) + "\n");
    } catch (IOException e) {
      throw new IOException(cannotSave(path, e), e);
    }
  }

  private static @Nullable Path existing(@Nullable Path path) throws IOException {
    return path != null && Files.exists(path) && Files.size(path) > 0 ? path : null;
  }

  private static String cannotSave(Path path, IOException cause) {
    return "Cannot save the config " + path + ": " + FileErrors.reason(cause) + ".";
  }
}
