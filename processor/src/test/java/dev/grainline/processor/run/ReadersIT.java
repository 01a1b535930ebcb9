package dev.grainline.processor.run;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.TargetTool;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.compile.Sample;
import dev.grainline.processor.format.Output;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program with nothing but its driver on the class path reads what SQLMesh has built. */
class ReadersIT {
  /** The times below fall into the gap of the first zone, and on the day that the last skipped. */
  private static final List<String> ZONES =
      List.of("America/New_York", "UTC", "Asia/Kathmandu", "Pacific/Apia");

  private static final String THINGS =
      """
      id | text | json | flag | small | number | big | single | precise | money | day | uuid \
      | instant | zoned | wall | tier
      1 | it's | [1] | true | -32768 | 2147483647 | 9223372036854775807 | 0.1 | 0.1 \
      | 1234567890123456789012345678.0123456789 | 2011-12-30 \
      | f23e4567-e89b-12d3-a456-426614174000 | 2024-03-10 02:30:00.000001 \
      | 2024-11-03T01:30:00-05:00 | 2024-03-10 02:30:00 | G
      2 | `` | "" | false | 0 | 0 | 0 | 0 | -1e300 | -0.5 | 1582-10-10 \
      | 00000000-0000-0000-0000-000000000000 | 1969-12-31 23:59:59.999999 \
      | 1500-01-01T00:00:00Z | 1582-10-10 12:00:00.5 | PLAIN
      3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL \
      | NULL | NULL | NULL
      """;

  private static final String LISTS =
      """
      id | texts | flags | numbers | fractions | days | uuids | times | tiers
      1 | ["a,b", "NULL", null] | [true, null] | [-1, null] | [0.25, null] \
      | ["2011-12-30", "1582-10-10", null] | ["f23e4567-e89b-12d3-a456-426614174000", null] \
      | ["2024-03-10 02:30:00.000001", null] | ["G", null]
      2 | [] | [] | [] | [] | [] | [] | [] | []
      3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
      """;

  private static final String PRINTED =
      """
      Thing[id=1, text=it's, json=[1], flag=true, small=-32768, number=2147483647, \
      big=9223372036854775807, single=0.1, precise=0.1, \
      money=1234567890123456789012345678.0123456789, day=2011-12-30, \
      uuid=f23e4567-e89b-12d3-a456-426614174000, instant=2024-03-10T02:30:00.000001Z, \
      zoned=2024-11-03T06:30Z, wall=2024-03-10T02:30, tier=GOLD]
      Thing[id=2, text=, json="", flag=false, small=0, number=0, big=0, single=0.0, \
      precise=-1.0E300, money=-0.5000000000, day=1582-10-10, \
      uuid=00000000-0000-0000-0000-000000000000, instant=1969-12-31T23:59:59.999999Z, \
      zoned=1500-01-01T00:00Z, wall=1582-10-10T12:00:00.500, tier=PLAIN]
      Thing[id=3, text=null, json=null, flag=null, small=null, number=null, big=null, \
      single=null, precise=null, money=null, day=null, uuid=null, instant=null, zoned=null, \
      wall=null, tier=null]
      Primitives[id=1, flag=true, small=-32768, big=9223372036854775807, single=0.1, precise=0.1]
      Lists[id=1, texts=[a,b, NULL, null], flags=[true, null], smalls=[-1, null], \
      numbers=[-1, null], bigs=[-1, null], singles=[0.25, null], fractions=[0.25, null], \
      amounts=[0.25, null], days=[2011-12-30, 1582-10-10, null], \
      uuids=[f23e4567-e89b-12d3-a456-426614174000, null], \
      instants=[2024-03-10T02:30:00.000001Z, null], zoned=[2024-03-10T02:30:00.000001Z, null], \
      walls=[2024-03-10T02:30:00.000001, null], tiers=[GOLD, null]]
      Lists[id=2, texts=[], flags=[], smalls=[], numbers=[], bigs=[], singles=[], fractions=[], \
      amounts=[], days=[], uuids=[], instants=[], zoned=[], walls=[], tiers=[]]
      Lists[id=3, texts=null, flags=null, smalls=null, numbers=null, bigs=null, singles=null, \
      fractions=null, amounts=null, days=null, uuids=null, instants=null, zoned=null, \
      walls=null, tiers=null]
      Person[personId=ann, age=31, landId=fr]
      Person[personId=bob, age=40, landId=null]
      Statement[id=1, person=Person[personId=ann, age=31, landId=fr], \
      land=Land[code=fr, name=France], on=DateRole[day=2024-05-15, week=2024-05-13, \
      month=2024-05-01, quarter=2024-04-01, year=2024-01-01]]
      Statement[id=2, person=Person[personId=bob, age=40, landId=null], land=null, on=null]
      Statement[id=3, person=null, land=null, on=null]
      prod [Total[visits=3]]
      dev [Total[visits=1]]
      streamed [Total[visits=1]]
      closed Person[personId=ann, age=30, landId=fr]
      refused gold.mart_total.visits is NULL, and its component is a primitive. Box the \
      component, or leave out such rows.
      refused No constant of Tier is stored as "new". Compile against the records that built \
      the table.
      """;

  @ParameterizedTest
  @MethodSource("dev.grainline.processor.run.Engine#affordable")
  void rowsArriveAsTheyWereLoadedInEveryZone(Engine engine, @TempDir Path classes)
      throws Exception {
    String models = Sample.resource("readers/Models.txt");
    try (LiveProject project = new LiveProject(engine, TargetTool.SQLMESH)) {
      project.install(compile(engine, models, classes).files());
      project.load("raw.things", THINGS);
      project.load("raw.lists", LISTS);
      project.load("raw.lands", "code | name\nfr | France");
      project.load("raw.people", "id | age | land_id\nann | 30 | fr\nbob | 40 | NULL");
      project.load(
          "raw.visits",
          "id | person_id | at\n1 | ann | 2024-05-15 23:30:00\n2 | bob | NULL\n3 | nobody | NULL");
      project.plan("2024-01-02").succeeded();
      project.query("UPDATE raw.people SET age = '31' WHERE id = 'ann'");
      project.run("2024-01-03").succeeded();
      project.install(compile(engine, models.replace("id < 10", "id < 2"), classes).files());
      project.plan("Dev-1", "2024-01-03").succeeded();
      String url = project.releaseToJdbc();

      for (String zone : ZONES) {
        assertWithMessage(zone).that(print(classes, url, zone, "shop.Print")).isEqualTo(PRINTED);
      }
      assertThat(print(classes, url, ZONES.get(0), "shop.Ask"))
          .isEqualTo(Sample.resource("readers/answers.txt"));
    }
  }

  private static Output compile(Engine engine, String models, Path classes) {
    return compile(
        engine,
        TargetTool.SQLMESH,
        classes,
        models
            + "//// shop/Print\n"
            + Sample.resource("readers/Print.txt")
            + "//// shop/Ask\n"
            + Sample.resource("readers/Ask.txt"));
  }

  static Output compile(Engine engine, TargetTool tool, Path classes, String sources) {
    Map<String, String> files =
        Sample.files(sources + "//// shop/package-info\n@Project(start = \"2024-01-01\")\n");
    List<Output> outputs = new ArrayList<>();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(
                null,
                null,
                diagnostics,
                List.of("-Xlint:all", "-Werror", "-encoding", "US-ASCII", "-d", classes.toString()),
                null,
                files.entrySet().stream()
                    .map(
                        file ->
                            JavaFileObjects.forSourceString(
                                file.getKey().replace('/', '.'), file.getValue()))
                    .toList());
    task.setProcessors(List.of(new GrainlineProcessor(engine.dialect(), tool, outputs::add)));
    task.call();
    assertThat(diagnostics.getDiagnostics()).isEmpty();
    return outputs.get(0);
  }

  static String print(Path classes, String url, String zone, String program) throws Exception {
    // The annotations are there for DateRole, which the records themselves mention.
    String classPath =
        String.join(
            File.pathSeparator,
            classes.toString(),
            location(DriverManager.getDriver(url).getClass()),
            location(dev.grainline.DateRole.class));
    Path errors = classes.resolve("errors.log");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.timezone=" + zone,
                "-cp",
                classPath,
                program,
                url)
            .redirectError(errors.toFile())
            .start();
    String printed = new String(java.getInputStream().readAllBytes(), UTF_8);
    return java.waitFor() == 0 ? printed : printed + Files.readString(errors);
  }

  private static String location(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
  }
}
