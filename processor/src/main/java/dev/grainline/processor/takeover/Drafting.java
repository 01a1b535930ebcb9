package dev.grainline.processor.takeover;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.importer.JavaNames;
import dev.grainline.processor.importer.SourceRoot;
import dev.grainline.processor.javagen.RecordSource;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.project.DryCompile;
import dev.grainline.processor.resolve.Keyless;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.sync.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the drafts again and again, until the compiler has nothing to say of them. */
final class Drafting {
  private static final String NOT_SELECTED = "it was not selected";

  private final SurveyedProject project;
  private final TakeOver.Job job;
  private final boolean declaresProject;
  private final @Nullable String sharedStart;
  private final Map<TableName, Candidate> candidates = new LinkedHashMap<>();
  private final Map<String, Candidate> byRecord = new HashMap<>();

  /**
   * Records that compile.
   *
   * @param sources by path
   * @param standIns by path, the managed sources that an import of another part has written for the
   *     tables now taken over
   */
  record Drafted(
      List<Candidate> candidates,
      SortedMap<Path, String> sources,
      Map<Path, String> standIns,
      Output output) {}

  Drafting(SurveyedProject project, TakeOver.Job job) throws IOException, Refusal {
    this.project = project;
    this.job = job;
    Optional<String> declaration = new SourceRoot(job.root()).projectDeclaration();
    this.declaresProject = declaration.isPresent();
    // After a trial, the same command must draft the same records.
    this.sharedStart =
        declaration.map(text -> text.contains("start = \"" + project.start() + "\"")).orElse(true)
            ? project.start()
            : null;
    Set<TableName> selected =
        Set.copyOf(
            job.selection().among(project.models().stream().map(SurveyedModel::table).toList()));
    Set<String> claimed = new HashSet<>();
    for (SurveyedModel model : project.models()) {
      TableName table = model.table();
      String packageName = job.packageName() + "." + JavaNames.packagePart(table.schema());
      // The tables that audit a source are named after its record, whatever its package.
      boolean isSource = !model.isBuilt() || model.definition() == null;
      String name =
          JavaNames.free(
              JavaNames.type((isSource ? table.schema() + " " : "") + table.table()),
              JavaNames.LONGEST,
              wanted ->
                  claimed.add(((isSource ? "" : packageName) + wanted).toLowerCase(Locale.ROOT))
                      && (!isSource
                          || claimed.add((packageName + wanted).toLowerCase(Locale.ROOT))));
      Candidate candidate = new Candidate(model, packageName, name, project.dialect());
      if (candidate.isTaken() && !selected.contains(table)) {
        candidate.leave(NOT_SELECTED);
      }
      candidates.put(table, candidate);
      byRecord.put(candidate.record(), candidate);
    }
    for (Candidate candidate : candidates.values()) {
      companions(candidate)
          .filter(candidates::containsKey)
          .findFirst()
          .ifPresent(
              table ->
                  candidate.leave(
                      "its record would need the name " + table + " for a table of its own"));
    }
  }

  /** The tables that its record may build beside its own. */
  private static Stream<TableName> companions(Candidate candidate) {
    if (!candidate.isTaken() || !candidate.model.isBuilt()) {
      return Stream.empty();
    }
    ModelFacts facts = candidate.facts();
    return Stream.of(Companion.values())
        .filter(
            companion ->
                switch (companion) {
                  case STAGED -> !facts.key().isEmpty();
                  case TEXT -> facts.seed() != null;
                  case CHECKS ->
                      facts.rules().stream()
                          .anyMatch(rule -> rule.form() == ModelFacts.RuleForm.QUERY);
                  case GUARD, REJECTED -> false;
                })
        .map(companion -> companion.of(candidate.model.table()));
  }

  Drafted settle() throws IOException, Refusal {
    while (true) {
      keepFilesWhole();
      SortedMap<Path, String> sources = sources();
      job.progress()
          .accept("Compiling %d records.".formatted(sources.size() - (declaresProject ? 0 : 1)));
      DryCompile trial = DryCompile.of(job.workload(), sources);
      Map<String, List<Finding>> ours =
          trial.findings().stream()
              .filter(
                  finding ->
                      byRecord.containsKey(finding.origin().owner())
                          && sources.containsKey(
                              path(requireNonNull(byRecord.get(finding.origin().owner())))))
              .collect(groupingBy(finding -> finding.origin().owner()));
      if (trial.output().isEmpty() && ours.isEmpty()) {
        throw new Refusal(
            "The new records do not compile together with those under %s. Nothing was changed.\n%s"
                .formatted(job.root(), trial.diagnostics())
                .strip());
      }
      ours.forEach(
          (record, findings) ->
              new Concessions(requireNonNull(byRecord.get(record))).answer(findings));
      boolean decided = trial.output().filter(output -> decideKeys(output.warehouse())).isPresent();
      if (ours.isEmpty() && !decided) {
        checkNames(trial.output().orElseThrow().warehouse());
        return new Drafted(
            List.copyOf(candidates.values()), sources, standIns(), trial.output().orElseThrow());
      }
    }
  }

  /** A file is replaced whole or not at all. */
  private void keepFilesWhole() {
    Map<String, Candidate> staying = new HashMap<>();
    candidates.values().stream()
        .filter(candidate -> !candidate.isTaken())
        .forEach(candidate -> staying.putIfAbsent(candidate.model.file(), candidate));
    for (Candidate candidate : candidates.values()) {
      Candidate mate = staying.get(candidate.model.file());
      if (candidate.isTaken() && mate != null) {
        candidate.leave("it shares its file with " + mate.model.table());
      }
    }
  }

  private SortedMap<Path, String> sources() {
    SortedMap<Path, String> sources = new TreeMap<>();
    Map<String, String> variables = new TreeMap<>();
    for (Candidate candidate : candidates.values()) {
      TableDraft draft = new TableDraft(candidate, candidates, sharedStart);
      candidate.maps = candidate.maps && candidate.isTaken() && draft.canMap();
      if (candidate.fate != Candidate.Fate.UNDECLARED) {
        sources.put(path(candidate), text(draft));
      }
      candidate.query().map(ModelFacts.QueryText::variables).ifPresent(variables::putAll);
    }
    if (!declaresProject) {
      String packageName = job.packageName();
      sources.put(
          folder(packageName).resolve("package-info.java"),
          new RecordSource(packageName)
              .packageInfo(
                  requireNonNullElse(project.name(), Identifiers.simpleName(packageName)),
                  project.dialect(),
                  project.start(),
                  variables.entrySet().stream()
                      .map(
                          variable ->
                              variable.getKey().toUpperCase(Locale.ROOT)
                                  + "="
                                  + variable.getValue())
                      .toList()));
    }
    return sources;
  }

  /** Only those that nobody has edited, so that to replace one loses nothing. */
  private Map<Path, String> standIns() throws IOException {
    Map<Path, String> found = new HashMap<>();
    for (Candidate taken : candidates.values()) {
      if (taken.isTaken() && Files.isRegularFile(path(taken))) {
        Candidate left =
            new Candidate(taken.model, taken.packageName, taken.simpleName, project.dialect());
        left.leave(NOT_SELECTED);
        String text = SavedText.read(path(taken));
        if (SavedText.withLf(text).equals(text(new TableDraft(left, candidates, sharedStart)))) {
          found.put(path(taken), text);
        }
      }
    }
    return found;
  }

  private static String text(TableDraft draft) {
    return new RecordSource(draft.candidate().packageName).text(draft.record());
  }

  private Path path(Candidate candidate) {
    return folder(candidate.packageName).resolve(candidate.simpleName + ".java");
  }

  private Path folder(String packageName) {
    return job.root().resolve(packageName.replace('.', '/'));
  }

  /** Whether any was undecided. */
  private boolean decideKeys(Warehouse warehouse) {
    boolean decided = false;
    for (Model model : warehouse.models()) {
      Candidate candidate = byRecord.get(model.relation().record());
      if (candidate != null && Keyless.UNDECIDED.equals(model.whyNoGrain())) {
        ProvedKeys.of(model)
            .ifPresentOrElse(
                key -> candidate.settleKey(Candidate.KeyOrigin.DERIVED, key),
                () -> candidate.settleKey(Candidate.KeyOrigin.NONE, List.of()));
        decided = true;
      }
    }
    return decided;
  }

  private void checkNames(Warehouse warehouse) throws Refusal {
    Settings settings = warehouse.settings();
    if (!settings.schemaPrefix().isEmpty() || settings.dialect() != project.dialect()) {
      throw new Refusal(
          "The @Project under %s has a schemaPrefix or another dialect, so its records would not stand for these tables. Import into another source root. Nothing was changed."
              .formatted(job.root()));
    }
  }
}
