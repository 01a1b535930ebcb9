package dev.grainline.processor.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The one Python process of this JVM. Importing SQLMesh takes seconds, so it is kept. */
final class Driver {
  static final Gson GSON = new Gson();
  private static final long TIMEOUT_MINUTES = 10;
  private static @Nullable Process process;

  private Driver() {}

  /** Calls a method of {@code Project} in driver.py. */
  static synchronized JsonObject call(String action, Path folder, Map<String, ?> arguments) {
    JsonObject request = GSON.toJsonTree(arguments).getAsJsonObject();
    request.addProperty("action", action);
    request.addProperty("folder", folder.toString());
    JsonObject reply = JsonParser.parseString(exchange(request.toString())).getAsJsonObject();
    if (reply.has("refusal")) {
      throw new Refusal(action + " " + arguments + "\n" + reply.get("refusal").getAsString());
    }
    return reply;
  }

  private static String exchange(String request) {
    try {
      if (process == null || !process.isAlive()) {
        process = start();
      }
      Writer requests = process.outputWriter(UTF_8);
      requests.write(request + "\n");
      requests.flush();
      FutureTask<String> reply = new FutureTask<>(process.inputReader(UTF_8)::readLine);
      new Thread(reply).start();
      return requireNonNull(reply.get(TIMEOUT_MINUTES, TimeUnit.MINUTES), "Python ended");
    } catch (IOException | ExecutionException | InterruptedException | TimeoutException e) {
      if (process != null) {
        process.destroyForcibly().onExit().join();
      }
      throw new IllegalStateException("SQLMesh did not answer " + request, e);
    }
  }

  /** The process ends with its input, and so with this JVM. */
  private static Process start() throws IOException {
    ProcessBuilder python =
        new ProcessBuilder(
            Engine.ROOT.resolve("bin/python").toString(), "-c", Resources.text("driver.py"));
    python.environment().keySet().removeIf(name -> name.matches("(PG|TRINO_|SQLMESH_).*"));
    // DuckDB and Trino's client take the session's zone from TZ.
    python
        .environment()
        .putAll(Map.of("TZ", "America/New_York", "PYTHONUTF8", "1", "MAX_FORK_WORKERS", "1"));
    return python.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
