package dev.grainline.processor.resolve;

import dev.grainline.Dialect;
import dev.grainline.Project;
import dev.grainline.TargetTool;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.literal.Times;
import dev.grainline.processor.model.Settings;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code @Project}. */
public final class ProjectSettings {
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\s*([A-Za-z_]\\w*)\\s*=(.*)");
  private static final Pattern RESERVED =
      Pattern.compile(
          "(start|end|execution|latest)_(ds|date|ts|dtntz|dt|tstz|epoch|millis|hour)|this_model|gateway|runtime_stage|var");

  private ProjectSettings() {}

  /** Those that the project names. */
  public static List<TargetTool> targets(Declarations declarations) {
    List<TargetTool> named =
        declarations.packages().values().stream()
            .flatMap(declared -> declared.find(Project.class).stream())
            .limit(1)
            .flatMap(project -> project.list("targets").stream())
            .map(name -> TargetTool.valueOf(name.value()))
            .distinct()
            .toList();
    return named.isEmpty() ? List.of(TargetTool.SQLMESH) : named;
  }

  static Settings resolve(
      Declarations declarations, @Nullable Dialect override, TargetTool target, Findings findings) {
    List<Annotated> projects =
        declarations.packages().values().stream()
            .flatMap(declared -> declared.find(Project.class).stream())
            .toList();
    if (projects.isEmpty()) {
      return new Settings(
          "warehouse",
          override == null ? EngineProfile.DEFAULT : override,
          null,
          "",
          new TreeMap<>(),
          new TreeMap<>(),
          target,
          false);
    }
    Annotated project = projects.get(0);
    projects.stream()
        .skip(1)
        .forEach(
            other -> findings.add(Problem.TWO_PROJECTS, other.origin(), project.origin().owner()));
    Written name = project.written("name");
    if (!name.value().matches("\\w[\\w.-]*")) {
      findings.add(
          Problem.BAD_NAME,
          name.origin(),
          name.value(),
          "a project",
          "use ASCII letters, digits, _, - and .");
    }
    Written prefix = project.written("schemaPrefix");
    boolean usablePrefix =
        prefix.isEmpty()
            || Naming.checkPart(prefix.value(), prefix.origin(), "a schema prefix", findings);
    SortedMap<String, String> macros =
        assignments(
            project.list("macros"),
            "name=SQL type",
            "[A-Za-z][\\w ]*(\\([0-9, ]+\\))?(\\[])?",
            findings);
    return new Settings(
        name.value(),
        override == null ? project.choice("dialect", Dialect.class) : override,
        project.given("start").map(start -> Times.resolve(start, findings)).orElse(null),
        usablePrefix ? prefix.value().toLowerCase(Locale.ROOT) : "",
        assignments(project.list("variables"), "NAME=default", "(?s).*", findings),
        macros,
        target,
        project.flag("crossProjectRefs"));
  }

  private static SortedMap<String, String> assignments(
      List<Written> entries, String form, String valuePattern, Findings findings) {
    SortedMap<String, String> values = new TreeMap<>();
    for (Written entry : entries) {
      Matcher assignment = ASSIGNMENT.matcher(entry.value());
      if (!assignment.matches() || !assignment.group(2).strip().matches(valuePattern)) {
        findings.add(
            Problem.BAD_SETTING,
            entry.origin(),
            "\"" + entry.value() + "\" must have the form " + form + ".");
        continue;
      }
      String name = assignment.group(1).toLowerCase(Locale.ROOT);
      if (RESERVED.matcher(name).matches()
          || values.put(name, assignment.group(2).strip()) != null) {
        findings.add(
            Problem.BAD_SETTING,
            entry.origin(),
            "The name "
                + assignment.group(1)
                + " is taken already; SQLMesh ignores case. Choose another.");
      }
    }
    return values;
  }
}
