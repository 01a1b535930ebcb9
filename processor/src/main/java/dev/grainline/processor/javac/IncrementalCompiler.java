package dev.grainline.processor.javac;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.declaration.Closure;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * Compiles the same roots again and again, with the result of {@link SourceCompiler}. javac gets
 * only the sources that differ from those of the last success, the ones that these can affect, and
 * all that those mention. The class path must not change meanwhile.
 */
public final class IncrementalCompiler {
  private final List<Path> roots;
  private final List<Path> classPath;

  // As of the last success. Files go by their names.
  private Map<String, SourceOutline> compiled = Map.of();
  private Recall recall = new Recall();
  private Set<String> remarked = Set.of();

  public IncrementalCompiler(List<Path> roots, List<Path> classPath) {
    this.roots = roots;
    this.classPath = classPath;
  }

  /** Returns false after an error. It may ask for a second processor, and start over with that. */
  public boolean compile(Function<Recall, Processor> processors, PrintWriter diagnostics)
      throws IOException {
    List<SourceFile> files = SourceFile.under(roots);
    Map<String, SourceOutline> now = outlines(files);
    Set<String> chosen = choose(files, now);
    Recall used =
        recall.of(
            now.entrySet().stream()
                .filter(file -> !chosen.contains(file.getKey()))
                .flatMap(file -> file.getValue().types().stream())
                .collect(toSet()));
    SourceCompiler.Report report =
        SourceCompiler.run(
            files.stream().filter(file -> chosen.contains(file.getName())).toList(),
            classPath,
            processors.apply(used));
    // A finding in a source that was left out has no line.
    if (chosen.size() < files.size()
        && report.all().stream()
            .anyMatch(
                found ->
                    found.getPosition() == Diagnostic.NOPOS
                        && found.getCode().endsWith("proc.messager"))) {
      used = new Recall();
      report = SourceCompiler.run(files, classPath, processors.apply(used));
    }
    Set<String> places =
        report.all().stream()
            .map(Diagnostic::getSource)
            .filter(Objects::nonNull)
            .map(JavaFileObject::getName)
            .collect(toCollection(HashSet::new));
    boolean fine = report.print(diagnostics);
    if (fine) {
      compiled = now;
      recall = used;
    } else {
      places.addAll(remarked);
    }
    remarked = places;
    return fine;
  }

  private Map<String, SourceOutline> outlines(List<SourceFile> files) throws IOException {
    Map<String, SourceOutline> outlines = new HashMap<>();
    List<SourceFile> edited = new ArrayList<>();
    for (SourceFile file : files) {
      SourceOutline known = compiled.get(file.getName());
      if (known != null && known.text().equals(file.text())) {
        outlines.put(file.getName(), known);
      } else {
        edited.add(file);
      }
    }
    outlines.putAll(SourceOutline.of(edited));
    return outlines;
  }

  private Set<String> choose(List<SourceFile> files, Map<String, SourceOutline> now) {
    Set<String> affected = affected(now);
    // These say of other sources whether they are null-marked.
    if (affected.stream()
        .anyMatch(
            name -> name.endsWith("package-info.java") || name.endsWith("module-info.java"))) {
      return now.keySet();
    }
    Set<String> chosen = new HashSet<>(affected);
    chosen.addAll(remarked);
    chosen.retainAll(now.keySet());
    Map<String, String> oneOfPackage = new HashMap<>();
    for (SourceFile file : files) {
      SourceOutline outline = requireNonNull(now.get(file.getName()));
      // A generated class is checked against the models, which any edit may change.
      if (file.isModuleInfo()
          || file.isPackageInfo()
          || ReaderWriter.REQUESTS.stream()
              .map(Class::getSimpleName)
              .anyMatch(outline.mentions()::contains)) {
        chosen.add(file.getName());
      }
      if (!outline.types().isEmpty()) {
        oneOfPackage.putIfAbsent(outline.packageName(), file.getName());
      }
    }
    // With no source, javac would start no processor.
    oneOfPackage.values().stream().findFirst().ifPresent(chosen::add);
    Map<String, List<String>> offering = index(now, SourceOutline::offers);
    return Closure.of(
        chosen,
        name -> {
          SourceOutline outline = requireNonNull(now.get(name));
          return Stream.concat(
              outline.mentions().stream()
                  .flatMap(word -> offering.getOrDefault(word, List.of()).stream()),
              outline.starImports().stream().map(oneOfPackage::get).filter(Objects::nonNull));
        });
  }

  /**
   * The files that were edited, added or deleted, and those that may now declare something else.
   */
  private Set<String> affected(Map<String, SourceOutline> now) {
    Set<String> edited = new HashSet<>(compiled.keySet());
    edited.addAll(now.keySet());
    edited.removeIf(name -> Objects.equals(compiled.get(name), now.get(name)));
    List<String> reshaped =
        edited.stream()
            .filter(
                name ->
                    versions(name, now).map(SourceOutline::surface).distinct().count() > 1
                        || versions(name, now).count() == 1)
            .toList();
    if (!reshaped.isEmpty()) {
      Map<String, List<String>> mentioning = index(now, SourceOutline::mentions);
      edited.addAll(
          Closure.of(
              reshaped,
              name ->
                  versions(name, now)
                      .flatMap(outline -> outline.offers().stream())
                      .flatMap(word -> mentioning.getOrDefault(word, List.of()).stream())));
    }
    return edited;
  }

  private Stream<SourceOutline> versions(String file, Map<String, SourceOutline> now) {
    return Stream.concat(Stream.ofNullable(compiled.get(file)), Stream.ofNullable(now.get(file)));
  }

  private static Map<String, List<String>> index(
      Map<String, SourceOutline> files, Function<SourceOutline, Set<String>> words) {
    Map<String, List<String>> index = new HashMap<>();
    files.forEach(
        (name, outline) ->
            words
                .apply(outline)
                .forEach(
                    word -> index.computeIfAbsent(word, unused -> new ArrayList<>()).add(name)));
    return index;
  }
}
