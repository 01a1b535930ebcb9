package dev.grainline.processor.compile;

import static com.google.testing.compile.CompilationSubject.assertThat;

import com.google.common.truth.Truth;
import com.google.testing.compile.Compilation;
import com.google.testing.compile.Compiler;
import dev.grainline.processor.GrainlineProcessor;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilerOutputTest {
  private static Compilation compile(String sample) {
    return Compiler.javac()
        .withProcessors(new GrainlineProcessor())
        .withOptions("-Xlint:all,-auxiliaryclass", "-Werror")
        .compile(Sample.sources(Sample.withShop(Sample.files(sample))));
  }

  @Test
  void theProjectGoesUnderGeneratedSources() {
    Compilation compilation =
        compile(
            """
            /**
             * One row per {@code order} &amp; it's
             * <b>short</b>.
             *
             * @param status as {@link Order#with(int, int) the order} has it
             */
            @Mart(from = Order.class) record A(@Grain String orderId, String status) {}
            """);

    assertThat(compilation).succeededWithoutWarnings();
    for (String path :
        List.of(
            "config.yaml",
            "grainline.json",
            "models/silver/customer__staged.sql",
            "external_models/bronze/orders.yaml")) {
      assertThat(compilation).generatedFile(StandardLocation.SOURCE_OUTPUT, "sqlmesh/" + path);
    }
    assertThat(compilation)
        .generatedFile(StandardLocation.SOURCE_OUTPUT, "sqlmesh/models/gold/mart_a.sql")
        .contentsAsUtf8String()
        .contains(
            "description 'One row per order & it''s short.',\n"
                + "  formatting FALSE,\n"
                + "  column_descriptions (\"status\" = 'as the order has it'),");
  }

  @Test
  void aFileThatCannotBeWrittenIsNamed(@TempDir Path folder) throws IOException {
    Path blocked = folder.resolve("sqlmesh/models/silver/customer.sql");
    Files.createDirectories(blocked);
    StringWriter messages = new StringWriter();
    JavaCompiler.CompilationTask task =
        ToolProvider.getSystemJavaCompiler()
            .getTask(
                messages,
                null,
                null,
                List.of("-proc:only", "-d", folder.toString()),
                null,
                Sample.sources(Sample.withShop(Map.of())));
    task.setProcessors(List.of(new GrainlineProcessor()));

    Truth.assertThat(task.call()).isFalse();
    Truth.assertThat(messages.toString()).contains("could not write a file: " + blocked);
  }

  @Test
  void aTypeThatDoesNotExistIsLeftToTheCompiler() {
    Compilation compilation =
        compile("@Mart(from = Ordr.class) record A(@Grain String orderId) {}");

    assertThat(compilation).hadErrorCount(1);
    assertThat(compilation).hadErrorContaining("cannot find symbol");
  }

  @Test
  void aMarkdownCommentNeverBecomesADescription() {
    Sample.Result result =
        Sample.compile("/// Orders.\n@Mart(from = Order.class) record A(@Grain String orderId) {}");

    if (Runtime.version().feature() >= 23) {
      assertThat(result.compilation()).hadErrorContaining("[markdown-javadoc]");
    } else {
      Truth.assertThat(result.model("gold.mart_a").description()).isEmpty();
    }
  }
}
