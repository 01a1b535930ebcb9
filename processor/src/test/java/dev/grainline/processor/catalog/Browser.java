package dev.grainline.processor.catalog;

import static com.google.common.truth.Truth.assertWithMessage;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headless Chromium, driven through the {@code chromedriver} on the PATH. */
final class Browser {
  static final String ENTER = "\uE007";
  static final String TAB = "\uE004";
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Process driver;
  private String address;

  Browser(Path profile) throws Exception {
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    try {
      address =
          driver
              .inputReader()
              .lines()
              .map(STARTED::matcher)
              .filter(Matcher::find)
              .map(started -> "http://127.0.0.1:" + started.group(1) + "/session")
              .findFirst()
              .orElseThrow(() -> new IOException("chromedriver did not start"));
      Map<String, ?> capabilities =
          Map.of(
              "goog:chromeOptions", Map.of("args", flags(profile)),
              "goog:loggingPrefs", Map.of("browser", "WARNING"));
      JsonElement session = post("", Map.of("capabilities", Map.of("alwaysMatch", capabilities)));
      address += "/" + session.getAsJsonObject().get("sessionId").getAsString();
    } catch (Exception | AssertionError e) {
      driver.destroy();
      throw e;
    }
  }

  private static List<String> flags(Path profile) {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1440,1000",
                "--user-data-dir=" + profile));
    // Chromium does not start as root with its sandbox on.
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    return flags;
  }

  /** Loads the page anew, at an address within it. */
  void open(Path page, String fragment) throws Exception {
    post("/url", Map.of("url", "about:blank"));
    post("/url", Map.of("url", page.toUri() + fragment));
  }

  /** Clicks with the mouse, and waits for the page that the link leads to. */
  void follow(String selector) throws Exception {
    navigate(element(selector) + "/click", Map.of());
  }

  void submit(String selector) throws Exception {
    navigate(element(selector) + "/value", Map.of("text", ENTER));
  }

  /** Presses keys in whatever has the focus. */
  void press(String keys) throws Exception {
    JsonElement active = send(request("/element/active"));
    post("/element/" + id(active) + "/value", Map.of("text", keys));
  }

  /** A window cannot be as narrow as a phone, but the page in it can. */
  void resize(int width, int height) throws Exception {
    post(
        "/goog/cdp/execute",
        Map.of(
            "cmd",
            "Emulation.setDeviceMetricsOverride",
            "params",
            Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false)));
  }

  /** The value of an expression, as text. */
  String value(String expression) throws Exception {
    return run("return String(" + expression + ");").getAsString();
  }

  void back() throws Exception {
    navigate("/back", Map.of());
  }

  void type(String selector, String text) throws Exception {
    post(element(selector) + "/clear", Map.of());
    post(element(selector) + "/value", Map.of("text", text));
  }

  /** The text of each element; that of a table's row has its cells between bars. */
  List<String> texts(String selector) throws Exception {
    return strings(
        """
        return [...document.querySelectorAll(arguments[0])].map((element) =>
          [...(element.cells ?? [element])]
            .map((part) => (part.innerText ?? part.textContent).trim())
            .join("|"));
        """,
        selector);
  }

  /** Runs a script that returns an array of strings. */
  List<String> strings(String script, Object... arguments) throws Exception {
    return List.of(new Gson().fromJson(run(script, arguments), String[].class));
  }

  /** Uncaught errors, refused requests and warnings since the last call. */
  List<JsonElement> complaints() throws Exception {
    return post("/se/log", Map.of("type", "browser")).getAsJsonArray().asList();
  }

  void screenshot(Path file) throws Exception {
    Files.createDirectories(file.getParent());
    Files.write(file, Base64.getDecoder().decode(send(request("/screenshot")).getAsString()));
  }

  void quit() throws Exception {
    try {
      send(request("").DELETE());
    } finally {
      driver.destroy();
    }
  }

  private void navigate(String path, Map<String, ?> body) throws Exception {
    run("window.moved = new Promise((done) => addEventListener('hashchange', () => done()));");
    post(path, body);
    run("return window.moved;");
  }

  private JsonElement run(String script, Object... arguments) throws Exception {
    return post("/execute/sync", Map.of("script", script, "args", arguments));
  }

  private String element(String selector) throws Exception {
    JsonElement found = post("/element", Map.of("using", "css selector", "value", selector));
    return "/element/" + id(found);
  }

  private static String id(JsonElement element) {
    return element.getAsJsonObject().asMap().values().iterator().next().getAsString();
  }

  private JsonElement post(String path, Map<String, ?> body) throws Exception {
    return send(request(path).POST(HttpRequest.BodyPublishers.ofString(new Gson().toJson(body))));
  }

  private HttpRequest.Builder request(String path) {
    return HttpRequest.newBuilder(URI.create(address + path)).timeout(Duration.ofMinutes(5));
  }

  private JsonElement send(HttpRequest.Builder request) throws Exception {
    HttpResponse<String> response =
        http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    assertWithMessage(response.body()).that(response.statusCode()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject().get("value");
  }
}
