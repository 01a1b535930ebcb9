package dev.grainline.processor.javac;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.grainline.processor.sync.Folders.put;

import com.google.testing.compile.JavaFileObjects;
import dev.grainline.Grain;
import dev.grainline.processor.GrainlineProcessor;
import dev.grainline.processor.format.Output;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever else takes part in a compilation, it ends with the output or with an error. */
class OtherProcessorsTest {
  private static final String RAW =
      """
      package p;
      import dev.grainline.*;
      @Source("raw.t") record Raw(String id, String note) {}
      """;
  private static final String MODEL =
      RAW + "@Entity(from = Raw.class) @JdbcReader record A(@Grain @From(%s) String code) {}";
  private static final String WITH_LOMBOK =
      MODEL
          .formatted("Raw.Fields.id")
          .replace("record Raw", "@lombok.experimental.FieldNameConstants record Raw");
  private static final String ERROR_TEXTS =
      MODEL.formatted("\"id\") @NullIf({\"<error>\", \"<any>\"}");
  private static final String MAPPED = "\"id\" AS \"code\"";
  private static final Path LOMBOK =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(Path::of)
          .filter(jar -> jar.getFileName().toString().startsWith("lombok-"))
          .findFirst()
          .orElseThrow();

  @TempDir Path root;
  private final List<Output> outputs = new ArrayList<>();
  private final StringWriter printed = new StringWriter();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aConstantOfLombokIsRead(boolean lombokFirst) throws IOException {
    Processor lombok = Lombok.find(sources(WITH_LOMBOK), getClass().getClassLoader()).orElseThrow();
    List<Processor> order = lombokFirst ? List.of(lombok, ours()) : List.of(ours(), lombok);

    assertWithMessage("%s", printed).that(javac(WITH_LOMBOK, order)).isTrue();

    assertThat(model()).contains(MAPPED);
    assertThat(Files.exists(root.resolve("p/ATable.class"))).isTrue();
  }

  @Test
  void theCommandsReadItToo() throws IOException {
    put(root, "p/Models.java", WITH_LOMBOK);

    boolean compiled = command(LOMBOK);

    assertThat(printed.toString()).isEmpty();
    assertThat(compiled).isTrue();
    assertThat(model()).contains(MAPPED);
  }

  @Test
  void aConstantThatIsGeneratedInTimeIsRead() {
    assertThat(javac(MODEL.formatted("Names.ID"), List.of(new Generator(false), ours()))).isTrue();
    assertThat(model()).contains(MAPPED);
  }

  @Test
  void oneThatIsGeneratedAfterTheLastRoundIsAnError() {
    assertThat(javac(MODEL.formatted("Names.ID"), List.of(new Generator(true), ours()))).isFalse();
    assertThat(printed.toString()).contains("Models.java:4: error: cannot find symbol");
    assertThat(outputs).isEmpty();
  }

  @Test
  void theCompilersWordsForAnErrorAreValuesLikeAnyOther() {

    assertThat(javac(ERROR_TEXTS, List.of(ours()))).isTrue();
    assertThat(model()).contains("'<error>'), '<any>')");
  }

  @Test
  void aCompilerThatCannotTellThemFromAnErrorDoesNotEndSilently() throws IOException {
    Path source = put(root, "p/Models.java", ERROR_TEXTS);
    String[] arguments = {
      "-17",
      "-cp",
      jarOf(Grain.class).toString(),
      "-d",
      root.toString(),
      "-processor",
      GrainlineProcessor.class.getName(),
      source.toString()
    };
    PrintWriter out = new PrintWriter(printed);

    assertThat(BatchCompiler.compile(arguments, out, out, null)).isFalse();
    assertThat(printed.toString()).contains("[bad-setting] A.code: The compiler gives no value");
  }

  @ParameterizedTest
  @CsvSource({
    "import org.jspecify.annotations.NullMarked; @NullMarked, true",
    "import org.jspecify.annotations.*; @NullMarked, true",
    "@org.jspecify.annotations.NullMarked, true",
    "import org.jspecify.annotations.NullMarked; /* @NullMarked */, false"
  })
  void theCommandsSeeTheMarkerOfAModule(String head, boolean marked) throws IOException {
    String records = RAW + "@Entity(from = Raw.class) record A(@Grain String id, String note) {}";
    put(root, "p/Models.java", records);
    put(
        root,
        "p/package-info.java",
        (marked ? "@" + NullMarked.class.getName() : "") + " package p;");
    assertThat(command(jarOf(NullMarked.class))).isTrue();
    Files.delete(root.resolve("p/package-info.java"));
    put(root, "module-info.java", head + " module m { requires static org.jspecify; }");

    assertThat(command(jarOf(NullMarked.class))).isTrue();

    assertThat(printed.toString()).isEmpty();
    assertThat(outputs.get(1).files()).isEqualTo(outputs.get(0).files());
    assertThat(model().contains("not_null(columns := (\"id\", \"note\"))")).isEqualTo(marked);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatOthersWouldGenerateIsNotMissed(boolean withLombok) throws IOException {
    put(root, "p/Models.java", MODEL.formatted("\"id\""));
    assertThat(command(jarOf(Grain.class))).isTrue();
    put(
        root,
        "p/Models.java",
        """
        package p;
        import dev.grainline.*;
        import io.soabase.recordbuilder.core.RecordBuilder;
        import lombok.*;
        @Source("raw.t") @Builder @With record Raw(@NonNull String id, String note) {
          static RawBuilder some() { return builder(); }
        }
        @Entity(from = Raw.class) @JdbcReader @RecordBuilder @RecordBuilder.Options(prefix = "x")
        record A(@Grain @From("id") String code) implements ABuilder.With {}
        """);
    put(
        root,
        "p/Service.java",
        """
        package p;
        import static p.ABuilder.A;
        import q.generated.*;
        @lombok.Builder @lombok.experimental.FieldNameConstants class Service extends Generated {
          @lombok.Getter(lombok.AccessLevel.NONE) @SuppressWarnings(Service.Fields.name) String name;
          ABuilder builder(Service.ServiceBuilder other, java.util.List<ABuilder> all) { return null; }
          record Unrelated(ABuilder builder) {}
        }
        """);

    boolean compiled = command(withLombok ? LOMBOK : jarOf(Grain.class));

    assertThat(printed.toString()).isEmpty();
    assertThat(compiled).isTrue();
    assertThat(outputs.get(1).files()).isEqualTo(outputs.get(0).files());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@Source(\"a.b\") record A(ABuilder id) {}",
        "@Source(\"a.b\") record A(Inner id) {} record Inner(java.util.List<ABuilder> all) {}",
        "@Entity(from = Gone.class) record A(@Grain String id) {}",
        "@Entity(from = Gone.class) record A(@Grain String id) implements ABuilder.With {}",
        "@Source(N.T) record A(String id) {} class N { static final String T = Gone.NAME; }",
        "@Sorce(\"a.b\") record A(String id) {}",
        "import lombok.*; @Source(\"a.b\") record A(@Grian String id) {}",
        "import lombok.*; @Source(\"a.b\") record A(@Grian String id) implements ABuilder.With {}",
        "import dev.grainlin.Grain; @Source(\"a.b\") record A(@Grain String id) {}",
        "import jakarta.validation.constraints.Size; @Source(\"a.b\") record A(@Size String id) {}",
        "@org.jspecify.annotations.NullMarked class B { @Source(\"a.b\") record A(String id) {} }",
        "@Source(\"a.b\") record A(E id) {} enum E { @Stord(\"x\") X }"
      })
  void whatARecordNeedsIsStillMissed(String source) throws IOException {
    put(root, "p/Models.java", "package p; import dev.grainline.*; " + source);

    assertThat(command(jarOf(Grain.class))).isFalse();
    assertThat(printed.toString())
        .containsMatch("Models.java:1: error: (cannot find symbol|package .* does not exist)");
  }

  private String model() {
    return outputs.get(0).files().get("models/silver/a.sql");
  }

  private Processor ours() {
    return new GrainlineProcessor(null, outputs::add);
  }

  private boolean command(Path library) throws IOException {
    return SourceCompiler.compile(
        List.of(root), List.of(library), ours(), new PrintWriter(printed));
  }

  private boolean javac(String source, List<Processor> processors) {
    String classPath = jarOf(Grain.class) + File.pathSeparator + LOMBOK;
    List<String> options = List.of("-d", root.toString(), "-cp", classPath);
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(printed, null, null, options, null, sources(source));
    task.setProcessors(processors);
    return task.call();
  }

  private static List<JavaFileObject> sources(String source) {
    return List.of(JavaFileObjects.forSourceString("p.Models", source));
  }

  private static Path jarOf(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  @SupportedAnnotationTypes("*")
  private static final class Generator extends AbstractProcessor {
    private final boolean late;
    private boolean done;

    Generator(boolean late) {
      this.late = late;
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!done && late == round.processingOver()) {
        done = true;
        try (Writer file = processingEnv.getFiler().createSourceFile("p.Names").openWriter()) {
          file.write("package p; class Names { static final String ID = \"id\"; }");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }
}
