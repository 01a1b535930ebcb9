package dev.grainline.processor;

import static java.util.Objects.requireNonNull;

import com.google.auto.service.AutoService;
import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.javac.ClassResource;
import dev.grainline.processor.javac.DeclarationReader;
import dev.grainline.processor.javac.ProjectResources;
import dev.grainline.processor.javac.ReaderWriter;
import dev.grainline.processor.javac.Recall;
import dev.grainline.processor.javac.Reporter;
import dev.grainline.processor.javac.Roots;
import dev.grainline.processor.javac.SourceCompiler;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.ProjectSettings;
import dev.grainline.processor.resolve.Resolutions;
import dev.grainline.processor.sqlmesh.ProjectFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Reads in the first round, and resolves, checks and renders while the compiler prepares the next.
 * It reports and writes once all rounds have brought their sources.
 */
@AutoService(Processor.class)
public final class GrainlineProcessor extends AbstractProcessor
    implements SourceCompiler.Discerning {
  /** What earlier compilations of the same project have left, to spare this one work. */
  public record Memory(Recall recall, Resolutions resolutions, ProjectFiles files) {
    public Memory() {
      this(new Recall(), new Resolutions(), new ProjectFiles());
    }
  }

  /** It has an output for each target, but none after an error or for a project with no model. */
  private record Compiled(
      Declarations declarations,
      Warehouse warehouse,
      List<Output> outputs,
      List<ClassResource> resources) {}

  private final Roots roots = new Roots();
  private final ReaderWriter readers = new ReaderWriter();
  private final @Nullable Dialect override;
  private final @Nullable TargetTool target;
  private final @Nullable Consumer<Output> sink;
  private final Function<Warehouse, List<Finding>> fileChecks;
  private final Memory memory;
  private @Nullable Attempt<Compiled> latest;
  private @Nullable Origin unresolved;
  private boolean outdated;

  public GrainlineProcessor() {
    this.override = null;
    this.target = null;
    this.sink = null;
    this.memory = new Memory();
    this.fileChecks = warehouse -> List.of();
  }

  /** For the commands: the output goes to the sink, and only readers through the Filer. */
  public GrainlineProcessor(@Nullable Dialect override, Consumer<Output> sink) {
    this(override, null, sink);
  }

  /** For a target other than the project's first. */
  public GrainlineProcessor(
      @Nullable Dialect override, @Nullable TargetTool target, Consumer<Output> sink) {
    this(override, target, sink, warehouse -> List.of(), new Memory());
  }

  /**
   * With checks of the files in the folder, which only a command knows, and for one that compiles
   * again and again.
   */
  public GrainlineProcessor(
      @Nullable Dialect override,
      @Nullable TargetTool target,
      Consumer<Output> sink,
      Function<Warehouse, List<Finding>> fileChecks,
      Memory memory) {
    this.memory = memory;
    this.fileChecks = fileChecks;
    this.override = override;
    this.target = target;
    this.sink = sink;
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("dev.grainline.*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean needsWhatIsMissing() {
    return unresolved != null || latest == null;
  }

  // An annotation that no processor claims fails a user's -Xlint:all -Werror.
  @SuppressWarnings("DoNotClaimAnnotations")
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    roots.add(round);
    // Lombok adds members to the classes that there are, so its rounds bring no new ones.
    outdated |= !readers.wroteAllOf(round) || unresolved != null;
    if (readers.isWaiting(annotations)) {
      attempt()
          .result()
          .ifPresent(
              early -> readers.write(processingEnv, early.declarations(), early.warehouse()));
    }
    if (round.processingOver()) {
      Attempt<Compiled> attempt = attempt();
      new Reporter(processingEnv).report(attempt.findings());
      new Reporter(processingEnv).report(readers.findings());
      if (unresolved != null) {
        new Reporter(processingEnv).reportUnresolved(unresolved);
      }
      if (!round.errorRaised() && readers.findings().isEmpty()) {
        attempt.result().ifPresent(this::deliver);
      }
    } else if (latest == null) {
      attempt();
    }
    return true;
  }

  /** All that the last compilation reported. */
  public List<Finding> findings() {
    return latest == null ? List.of() : latest.findings();
  }

  /** Those behind the output that the sink was given. */
  public Declarations declarations() {
    return requireNonNull(latest).result().orElseThrow().declarations();
  }

  private Attempt<Compiled> attempt() {
    if (latest == null || outdated) {
      Findings findings = new Findings();
      unresolved = null;
      Optional<Declarations> read =
          DeclarationReader.read(
              processingEnv, roots, memory.recall(), findings, place -> unresolved = place);
      // What other processors generate seldom holds a model.
      if (latest == null || !latest.beganWith(read, findings)) {
        latest = new Attempt<>(read, findings, this::compile);
      }
      outdated = false;
    }
    return latest;
  }

  private Compiled compile(Declarations declarations, Findings findings) {
    List<TargetTool> declared = ProjectSettings.targets(declarations);
    List<TargetTool> targets =
        target != null ? List.of(target) : sink == null ? declared : declared.subList(0, 1);
    List<Warehouse> warehouses =
        targets.stream()
            .map(
                tool ->
                    Assembly.resolve(declarations, override, tool, memory.resolutions(), findings))
            .toList();
    Warehouse warehouse = warehouses.get(0);
    if (!findings.hasErrors()) {
      fileChecks.apply(warehouse).stream()
          .filter(
              finding ->
                  finding.problem().isError()
                      || declarations.find(finding.origin().owner()).stream()
                          .noneMatch(record -> record.suppresses(finding.problem())))
          .forEach(findings::add);
    }
    if (findings.hasErrors() || (!warehouse.declaresAnything() && warehouse.queries().isEmpty())) {
      return new Compiled(declarations, warehouse, List.of(), List.of());
    }
    return new Compiled(
        declarations,
        warehouse,
        warehouses.stream()
            .filter(Warehouse::declaresAnything)
            .map(each -> Assembly.render(each, memory.files()))
            .toList(),
        sink == null ? ClassResource.of(declarations, warehouse) : List.of());
  }

  private void deliver(Compiled compiled) {
    if (sink != null) {
      compiled.outputs().forEach(sink);
    } else if (!compiled.resources().isEmpty()) {
      ProjectResources.write(processingEnv, compiled.outputs(), compiled.resources());
    }
  }
}
