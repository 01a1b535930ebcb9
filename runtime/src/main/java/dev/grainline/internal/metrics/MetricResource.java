package dev.grainline.internal.metrics;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.Strictness;
import dev.grainline.internal.names.Identifiers;
import java.util.Optional;

/** The file that the processor writes for a planner. */
public final class MetricResource {
  private static final String FOLDER = "META-INF/grainline/";
  private static final Gson GSON =
      new GsonBuilder().disableHtmlEscaping().setStrictness(Strictness.STRICT).create();

  private MetricResource() {}

  public static String ofProject(String project) {
    return FOLDER + project + ".metrics.json";
  }

  public static String ofQuery(String record) {
    return FOLDER + "queries/" + Identifiers.ascii(record) + ".json";
  }

  public static String write(MetricModel model) {
    return GSON.toJson(MetricsV1.of(model)) + "\n";
  }

  /** Empty if the text is damaged or of another version. */
  public static Optional<MetricModel> parse(String json) {
    try {
      MetricsV1 stored = GSON.fromJson(json, MetricsV1.class);
      return stored.formatVersion() == MetricsV1.VERSION
          ? Optional.of(stored.read())
          : Optional.empty();
    } catch (Misread | RuntimeException damaged) {
      // Gson has no narrower exception for a field that is missing.
      return Optional.empty();
    }
  }
}
