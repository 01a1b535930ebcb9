package dev.grainline.processor.javac;

import java.lang.annotation.Annotation;
import java.util.Set;
import java.util.function.IntSupplier;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Runs a processor and, if it is the only one, leaves javac after the first round that generates
 * nothing. javac would enter every source twice more, for no new fact.
 */
final class FewestRounds extends AbstractProcessor {
  /** On its way out javac still reports the errors that it has held back. */
  static final class Finished extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Processor processor;
  private final IntSupplier generatedFiles;
  private final boolean alone;

  FewestRounds(Processor processor, IntSupplier generatedFiles, boolean alone) {
    this.alone = alone;
    this.processor = processor;
    this.generatedFiles = generatedFiles;
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    // The sources may be only the edited part of a project, with no annotation in it.
    return Set.of("*");
  }

  @Override
  public Set<String> getSupportedOptions() {
    return Set.of(ModuleMarker.OPTION);
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return processor.getSupportedSourceVersion();
  }

  @Override
  public synchronized void init(ProcessingEnvironment environment) {
    processor.init(environment);
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    int before = generatedFiles.getAsInt();
    processor.process(annotations, round);
    if (!alone || round.processingOver() || generatedFiles.getAsInt() > before) {
      return false;
    }
    processor.process(Set.of(), new LastRound(round.errorRaised()));
    throw new Finished();
  }

  private record LastRound(boolean errorRaised) implements RoundEnvironment {
    @Override
    public boolean processingOver() {
      return true;
    }

    @Override
    public Set<? extends Element> getRootElements() {
      return Set.of();
    }

    @Override
    public Set<? extends Element> getElementsAnnotatedWith(TypeElement annotation) {
      return Set.of();
    }

    @Override
    public Set<? extends Element> getElementsAnnotatedWith(Class<? extends Annotation> annotation) {
      return Set.of();
    }
  }
}
