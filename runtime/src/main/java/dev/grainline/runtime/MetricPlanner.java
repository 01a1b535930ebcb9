package dev.grainline.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.internal.metrics.MetricResource;
import dev.grainline.internal.planner.PlanText;
import dev.grainline.internal.planner.Planned;
import dev.grainline.internal.planner.Planner;
import dev.grainline.internal.planner.Size;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns requests for metrics into SQL. It is immutable, so load it once and share it between
 * threads.
 *
 * <pre>{@code
 * MetricPlanner planner = MetricPlanner.load("shop");
 * planner.plan(MetricRequest.of("revenue").by("time.month")).rows(connection);
 * }</pre>
 */
public final class MetricPlanner {
  private final MetricModel model;

  private MetricPlanner(MetricModel model) {
    this.model = model;
  }

  /** {@link #load(String, ClassLoader)} with the thread's context class loader. */
  public static MetricPlanner load(String project) {
    return load(project, Thread.currentThread().getContextClassLoader());
  }

  /**
   * Loads what the processor wrote beside the classes of a project, named as in its
   * {@code @Project}.
   *
   * @throws IllegalStateException if that is missing, damaged or of a later release
   */
  public static MetricPlanner load(String project, ClassLoader loader) {
    String path = MetricResource.ofProject(project);
    return read(loader.getResourceAsStream(path), path);
  }

  /**
   * Loads only what one {@code @MetricQuery} record needs.
   *
   * @throws IllegalStateException if that is missing, damaged or of a later release
   */
  public static MetricPlanner load(Class<? extends Record> record) {
    String path = MetricResource.ofQuery(String.valueOf(record.getCanonicalName()));
    return read(record.getClassLoader().getResourceAsStream(path), path);
  }

  private static MetricPlanner read(@Nullable InputStream resource, String path) {
    try (resource) {
      if (resource == null) {
        throw new IllegalStateException(
            path
                + " is not on the class path. Check the name, and add the jar that was compiled"
                + " from the records with Grainline's processor.");
      }
      return new MetricPlanner(
          MetricResource.parse(new String(resource.readAllBytes(), UTF_8))
              .orElseThrow(
                  () ->
                      new IllegalStateException(
                          path
                              + " is damaged, or was written by a later Grainline. Use a"
                              + " grainline-runtime that is no older than the processor.")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The names of all metrics, sorted. */
  public List<String> metrics() {
    return model.metrics().keySet().stream().sorted().toList();
  }

  /** The dimensions that these metrics can be asked by together. */
  public List<String> dimensions(String... metrics) {
    return Planner.dimensions(model, List.of(metrics));
  }

  /**
   * Plans the request. It touches no database.
   *
   * @throws MetricRequestException if it has no right answer
   */
  public MetricPlan plan(MetricRequest request) {
    Size.check(request.ask);
    Planned planned = Planner.plan(model, request.ask);
    return new MetricPlan(planned, PlanText.bound(model, planned, request.ask.environment()));
  }
}
