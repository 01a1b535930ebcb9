package dev.grainline.processor.builds;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.builds.UserProject.THIS_JDK;

import dev.grainline.processor.examples.Run;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds with a compiler and no build tool. */
@Tag("long")
class CompilersIT {
  @TempDir Path folder;

  @Test
  void javac() throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, Map.of());
    build(project, "javac");

    // With neither -s nor -d, generated files go to the working directory.
    project.run("cp -R sqlmesh before").succeeded();
    project.edit("Payment", "@Min(\"0\")", "@Min(\"1\")");
    String careless =
        """
        jar="$GRAINLINE/processor/target/grainline.jar"
        javac -cp "$jar" -processorpath "$jar" src/main/java/com/acme/shop/{Psp,}Payment.java
        diff -r before sqlmesh
        """;
    assertThat(project.run(careless).succeeded()).contains("warning: Grainline wrote no SQL");

    project.assertPlans("target/classes");
  }

  @Test
  @Tag("toolchains")
  void javac25() throws Exception {
    UserProject project = UserProject.in(folder, UserProject.jdk25(), Map.of());
    assertThat(project.run("javac -version").succeeded()).contains("javac 25");

    build(project, "javac");
  }

  @Test
  void namedModule() throws Exception {
    UserProject project = UserProject.in(folder, THIS_JDK, Map.of());
    project.put("src/main/java/module-info.java", Page.sample("A named module", "java"));

    build(project, "A named module");

    assertThat(project.run("java -p target/classes --describe-module com.acme.shop").succeeded())
        .contains("requires dev.grainline static");
  }

  @Test
  void ecj() throws Exception {
    Path jar =
        Path.of(BatchCompiler.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    UserProject project = UserProject.in(folder, THIS_JDK, Map.of("ECJ", jar.toString()));
    build(project, "ECJ");

    project.edit("Payment", "@From(\"id\")", "@From(\"idd\")");
    Run refused = project.run(Page.sample("ECJ", "sh"));

    assertThat(refused.output()).contains("ERROR: [unknown-component] Payment.paymentId");
    assertThat(refused.exitCode()).isNotEqualTo(0);
  }

  private static void build(UserProject project, String heading) throws Exception {
    String output = project.run(Page.sample(heading, "sh")).succeeded();

    assertThat(output).ignoringCase().doesNotContain("warning");
    project.assertHoldsTheShopsSql("target/generated/sqlmesh");
    assertThat(project.files("sqlmesh"))
        .containsAtLeastEntriesIn(project.files("target/generated/sqlmesh"));
    project.assertBuiltTheShop("target/classes");
  }
}
