package dev.grainline.processor.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.grainline.TargetTool;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** This JVM's Python process for each tool. Importing one takes seconds, so it is kept. */
final class Driver {
  static final Gson GSON = new Gson();
  private static final long TIMEOUT_MINUTES = 10;
  private static final Map<TargetTool, Process> PROCESSES = new EnumMap<>(TargetTool.class);
  private static final Map<Path, TargetTool> TOOLS = new HashMap<>();

  private Driver() {}

  static synchronized void open(TargetTool tool, Path folder, Map<String, ?> arguments) {
    TOOLS.put(folder, tool);
    call("open", folder, arguments);
  }

  /** Calls a method of {@code Project} in the driver of the folder's tool. */
  static synchronized JsonObject call(String action, Path folder, Map<String, ?> arguments) {
    JsonObject request = GSON.toJsonTree(arguments).getAsJsonObject();
    request.addProperty("action", action);
    request.addProperty("folder", folder.toString());
    JsonObject reply =
        JsonParser.parseString(exchange(TOOLS.get(folder), request.toString())).getAsJsonObject();
    if (reply.has("refusal")) {
      throw new Refusal(action + " " + arguments + "\n" + reply.get("refusal").getAsString());
    }
    return reply;
  }

  private static String exchange(TargetTool tool, String request) {
    Process process = PROCESSES.get(tool);
    try {
      if (process == null || !process.isAlive()) {
        process = start(tool);
        PROCESSES.put(tool, process);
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
      throw new IllegalStateException(tool + " did not answer " + request, e);
    }
  }

  /** The process ends with its input, and so with this JVM. */
  private static Process start(TargetTool tool) throws IOException {
    String launcher = Engine.ROOT.resolve("bin/python").toString();
    ProcessBuilder python =
        tool == TargetTool.DBT
            ? new ProcessBuilder(launcher, "--dbt", "-B", Resources.path("under_dbt.py").toString())
            : new ProcessBuilder(launcher, "-B", Resources.path("driver.py").toString());
    python.environment().keySet().removeIf(name -> name.matches("(PG|TRINO_|SQLMESH_|DBT_).*"));
    // DuckDB and Trino's client take the session's zone from TZ.
    python
        .environment()
        .putAll(Map.of("TZ", "America/New_York", "PYTHONUTF8", "1", "MAX_FORK_WORKERS", "1"));
    return python.redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }
}
