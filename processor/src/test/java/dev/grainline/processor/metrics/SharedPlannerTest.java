package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A planner is shared between threads. */
class SharedPlannerTest {
  @Test
  void threadsThatShareANewPlannerGetThePlansOfOne() throws Exception {
    LawProject project = new LawProject(1, 3);
    Supplier<MetricPlanner> fresh =
        () ->
            Compiled.of(Dialect.POSTGRES, project.data.calendar.annotation(), project.records())
                .planner();
    List<MetricRequest> requests =
        Stream.generate(project::nextRequest)
            .filter(LawRequest::hasAnswer)
            .limit(50)
            .map(LawRequest::request)
            .toList();
    Function<MetricPlanner, List<String>> plans =
        planner ->
            requests.stream()
                .map(planner::plan)
                .map(plan -> plan.sql() + plan.parameters() + plan.explanation())
                .toList();
    List<String> alone = plans.apply(fresh.get());
    MetricPlanner shared = fresh.get();
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<List<String>> found :
          threads.invokeAll(
              Collections.<Callable<List<String>>>nCopies(4, () -> plans.apply(shared)))) {
        assertThat(found.get()).isEqualTo(alone);
      }
    } finally {
      threads.shutdown();
    }
  }
}
