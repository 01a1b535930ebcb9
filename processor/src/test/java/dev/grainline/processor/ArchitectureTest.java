package dev.grainline.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaFieldAccess;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.grainline.Dialect;
import dev.grainline.internal.dialect.SqlDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.grainline.processor";
  private static final String INTERNAL = "dev.grainline.internal";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrls(
              Stream.of(GrainlineProcessor.class, SqlDialect.class)
                  .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
                  .distinct()
                  .toList())
          .that(
              describe(
                  "are ours",
                  type ->
                      type.getPackageName().matches("dev\\.grainline\\.(?!internal\\.gson).*")));

  /** The table in the architecture page says what each package may use. */
  @Test
  void eachPackageUsesOnlyThoseListedAboveIt() throws IOException {
    List<String> order =
        Pattern.compile("(?m)^\\| `(\\w+)` \\|")
            .matcher(Files.readString(Path.of("../docs/architecture.md")))
            .results()
            .map(row -> ROOT + "." + row.group(1))
            .toList();

    assertThat(
            CLASSES.getPackage(ROOT).getSubpackages().stream()
                .map(found -> found.getName())
                .toList())
        .containsExactlyElementsIn(order);
    for (int i = 0; i + 1 < order.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(order.get(i) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              order.stream().skip(i + 1).map(name -> name + "..").toArray(String[]::new))
          .check(CLASSES);
    }
    slices().matching(ROOT + ".(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheCompilerEndUsesCompilerApis() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT, ROOT + ".javac")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "(javax\\.annotation\\.processing|javax\\.lang\\.model\\.(element|type|util)|com\\.sun\\.source)\\.(?!Modifier$).*")
        .check(CLASSES);
  }

  @Test
  void whatLiesBetweenTheEndsTouchesNoFileAndNoClock() {
    noClasses()
        .that()
        .resideInAnyPackage(
            Stream.of(
                    "declaration",
                    "diagnostic",
                    "model",
                    "grain",
                    "literal",
                    "resolve..",
                    "lower",
                    "check",
                    "usersql..",
                    "sqlmesh",
                    "sqlmesh.checks",
                    "sqlmesh.misprints",
                    "format")
                .map(name -> ROOT + "." + name)
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.nio\\.file\\..*|java\\.io\\.File.*|java\\.time\\.Clock|java\\.util\\.Random")
        .check(CLASSES);
  }

  /** Elsewhere, a new engine would silently be taken for one of the others. */
  @Test
  void onlyDialectsAndTheImporterTellEnginesApart() {
    // A switch reads the constants too, in a class that javac makes for it.
    DescribedPredicate<JavaFieldAccess> constant =
        describe(
            "it is a constant of Dialect",
            access -> access.getTargetOwner().isEquivalentTo(Dialect.class));
    DescribedPredicate<JavaClass> concrete =
        describe(
            "are one engine's SqlDialect",
            type -> !type.isInterface() && type.isAssignableTo(SqlDialect.class));

    noClasses()
        .that()
        .resideOutsideOfPackages(INTERNAL + ".dialect..", ROOT + ".importer..")
        .and()
        .haveNameNotMatching(".*\\.StarterConfig(\\$.*)?")
        .should()
        .accessFieldWhere(constant)
        .orShould()
        .dependOnClassesThat(concrete)
        .check(CLASSES);
  }

  @Test
  void thePlannerNeedsNoDatabase() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "..")
        .and()
        .resideOutsideOfPackage(INTERNAL + ".jdbc")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.duckdb..", "java.sql..")
        .check(CLASSES);
  }

  @Test
  void noTwoTypesShareASimpleName() {
    assertThat(
            CLASSES.stream()
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.isEmpty() && !name.equals("package-info"))
                .toList())
        .containsNoDuplicates();
  }

  /** It reads the sources, because a string or a comment leaves no trace among the dependencies. */
  @Test
  void modelAndLowerNameNoTargetAndNoMacro() throws IOException {
    Pattern target =
        Pattern.compile(
            "(?i:sqlmesh|sqlglot|\\bdbt|jinja)|INCREMENTAL_BY|SCD_TYPE|audits/|\"(?:[^\"\\n"
                + "]*[^\"\\w])?@[a-z]|@VAR|@IF");
    assertThat("raw(\"x BETWEEN @start_date\")").containsMatch(target);
    for (String folder : List.of("model", "lower")) {
      try (Stream<Path> sources =
          Files.list(Path.of("src/main/java", ROOT.replace('.', '/'), folder))) {
        for (Path source : sources.toList()) {
          assertWithMessage("%s", source)
              .that(Files.readString(source))
              .doesNotContainMatch(target);
        }
      }
    }
  }

  /** JSON is made of stored forms alone, so no field of a file is named by the model. */
  @Test
  void storedFormsHoldNoTypeOfTheModel() {
    String form = ROOT + ".format.StoredForm";
    List<JavaClass> forms =
        CLASSES.stream().filter(type -> type.isRecord() && type.isAssignableTo(form)).toList();

    assertThat(forms).isNotEmpty();
    assertThat(
            forms.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC))
                .filter(
                    field ->
                        field.getAllInvolvedRawTypes().stream()
                            .anyMatch(
                                type ->
                                    (type.getPackageName().startsWith(ROOT)
                                            || type.getPackageName().startsWith(INTERNAL))
                                        && !type.isAssignableTo(form)))
                .map(JavaField::getFullName)
                .toList())
        .isEmpty();
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".format")
        .and()
        .doNotHaveSimpleName("Json")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("Gson")
        .check(CLASSES);
  }

  /** Nor is any value: constants and types go by the tags that {@code format} gives them. */
  @Test
  void formatAsksTheModelForNoNameOfAConstantOrType() {
    assertThat(
            CLASSES.getPackage(ROOT + ".format").getClasses().stream()
                .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                .filter(
                    call ->
                        Set.of(ROOT + ".model", INTERNAL + ".types")
                            .contains(call.getTargetOwner().getPackageName()))
                .filter(
                    call ->
                        call.getTargetOwner().isEnum()
                            ? !Set.of("values", "ordinal").contains(call.getName())
                            : call.getName().equals("label"))
                .map(Object::toString)
                .toList())
        .isEmpty();
  }

  @Test
  void onlyTheCommandLinePrintsOrParsesArguments() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".cli")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("picocli\\..*|java\\.io\\.PrintStream")
        .check(CLASSES);
  }
}
