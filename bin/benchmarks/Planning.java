import dev.grainline.runtime.MetricPlanner;
import dev.grainline.runtime.MetricRequest;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;

/** Takes "time" or "sql", a project's name, and requests in JSON. Prints that for each. */
public final class Planning {
  private static final int ROUNDS = 21;
  private static final int PLANS = 300;

  private Planning() {}

  public static void main(String[] arguments) {
    MetricPlanner planner = MetricPlanner.load(arguments[1]);
    List<MetricRequest> requests =
        Arrays.stream(arguments).skip(2).map(MetricRequest::fromJson).toList();
    if (arguments[0].equals("sql")) {
      requests.forEach(request -> System.out.println(planner.plan(request).sql()));
      return;
    }
    requests.forEach(request -> seconds(planner, request));
    requests.forEach(request -> System.out.println(seconds(planner, request)));
  }

  /** The thread's CPU time for one plan, in the median round. */
  private static double seconds(MetricPlanner planner, MetricRequest request) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    double[] rounds = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      long start = threads.getCurrentThreadCpuTime();
      for (int plan = 0; plan < PLANS; plan++) {
        if (planner.plan(request).sql().isEmpty()) {
          throw new IllegalStateException("The plan has no SQL.");
        }
      }
      rounds[round] = (threads.getCurrentThreadCpuTime() - start) / 1e9 / PLANS;
    }
    Arrays.sort(rounds);
    return rounds[ROUNDS / 2];
  }
}
