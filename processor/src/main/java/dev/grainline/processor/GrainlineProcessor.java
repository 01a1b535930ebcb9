package dev.grainline.processor;

import com.google.auto.service.AutoService;
import dev.grainline.Dialect;
import dev.grainline.processor.check.Checks;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.javac.DeclarationReader;
import dev.grainline.processor.javac.ProjectResources;
import dev.grainline.processor.javac.ReaderWriter;
import dev.grainline.processor.javac.Reporter;
import dev.grainline.processor.javac.Roots;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.Resolver;
import dev.grainline.processor.sqlmesh.Output;
import dev.grainline.processor.sqlmesh.ProjectFiles;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads, resolves, checks, renders and writes, once all rounds have brought their sources. */
@AutoService(Processor.class)
public final class GrainlineProcessor extends AbstractProcessor {

  /** The outcome for the sources so far; it stands until a round brings more. */
  private record Attempt(Findings findings, Optional<Compiled> compiled) {}

  private record Compiled(
      Declarations declarations, Warehouse warehouse, Optional<Output> output) {}

  private final Roots roots = new Roots();
  private final ReaderWriter readers = new ReaderWriter();
  private final @Nullable Dialect override;
  private final @Nullable Consumer<Output> sink;
  private @Nullable Attempt latest;

  public GrainlineProcessor() {
    this.override = null;
    this.sink = null;
  }

  /** For the commands: the output goes to the sink, and only readers through the Filer. */
  public GrainlineProcessor(@Nullable Dialect override, Consumer<Output> sink) {
    this.override = override;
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

  // An annotation that no processor claims fails a user's -Xlint:all -Werror.
  @SuppressWarnings("DoNotClaimAnnotations")
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    roots.add(round);
    if (!readers.wroteAllOf(round)) {
      latest = null;
    }
    if (round.processingOver()) {
      Attempt attempt = attempt();
      new Reporter(processingEnv).report(attempt.findings().all());
      new Reporter(processingEnv).report(readers.findings());
      attempt
          .compiled()
          .filter(result -> !round.errorRaised() && readers.findings().isEmpty())
          .filter(result -> !result.warehouse().models().isEmpty())
          .ifPresent(this::deliver);
    } else if (readers.isWaiting(annotations)) {
      attempt()
          .compiled()
          .ifPresent(
              early -> readers.write(processingEnv, early.declarations(), early.warehouse()));
    }
    return true;
  }

  private Attempt attempt() {
    if (latest == null) {
      Findings findings = new Findings();
      Optional<Compiled> compiled =
          DeclarationReader.read(processingEnv, roots, findings)
              .flatMap(
                  declarations ->
                      DeepStack.run(
                          () -> compile(declarations, findings),
                          declarations.firstPlace(),
                          findings));
      latest = new Attempt(findings, compiled);
    }
    return latest;
  }

  private Compiled compile(Declarations declarations, Findings findings) {
    Warehouse warehouse = Resolver.resolve(declarations, override, findings);
    Checks.run(warehouse, findings);
    Optional<Output> output =
        findings.hasErrors() ? Optional.empty() : Optional.of(ProjectFiles.render(warehouse));
    return new Compiled(declarations, warehouse, output);
  }

  private void deliver(Compiled compiled) {
    Consumer<Output> filer =
        output ->
            ProjectResources.write(
                processingEnv, compiled.declarations(), output.files(), output.warehouse());
    compiled.output().ifPresent(sink == null ? filer : sink);
  }
}
