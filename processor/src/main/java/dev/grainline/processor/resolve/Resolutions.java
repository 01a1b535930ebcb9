package dev.grainline.processor.resolve;

import dev.grainline.processor.declaration.Closure;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Settings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the models of the last compilation that had no error. A model is used again if the
 * project has the same tables and settings, and nothing that it reaches was edited: by a type, by a
 * class literal, or by asking for a table.
 */
public final class Resolutions {
  /** A record is resolved in two passes. */
  enum Pass {
    TABLE,
    LATE_RULES
  }

  private record RecordPass(String record, Pass pass) {}

  /**
   * The result of a pass.
   *
   * @param asked the records whose tables it asked for, in order
   * @param quiet false if it reported something, which only resolving it again can repeat
   */
  private record Resolved(Model model, List<Written> asked, Set<String> reaches, boolean quiet) {}

  private record Snapshot(
      Declarations declarations, List<Object> surroundings, Map<RecordPass, Resolved> resolved) {}

  private volatile @Nullable Snapshot last;

  /** One compilation. */
  final class Run {
    private final Snapshot snapshot;
    private final Findings findings;
    private final Map<RecordPass, Resolved> reusable = new HashMap<>();
    private List<Written> asked = new ArrayList<>();
    private Set<String> reaches = new HashSet<>();

    Run(
        Declarations declarations,
        Settings settings,
        Map<String, Naming.TableNaming> names,
        Findings findings) {
      this.findings = findings;
      List<RecordDeclaration> upstream =
          declarations.records().values().stream().filter(record -> !record.inSource()).toList();
      snapshot =
          new Snapshot(
              declarations,
              List.of(settings, names, declarations.packages(), upstream),
              new HashMap<>());
      Snapshot before = last;
      if (before != null && before.surroundings().equals(snapshot.surroundings())) {
        Set<String> outdated = outdated(before, declarations);
        reusable.putAll(before.resolved());
        reusable
            .entrySet()
            .removeIf(
                known -> !known.getValue().quiet() || outdated.contains(known.getKey().record()));
      }
    }

    /** The record being resolved depends on this one. */
    void reach(String record) {
      reaches.add(record);
    }

    void ask(Written type) {
      asked.add(type);
      reach(type.value());
    }

    /** For a model that is used again, the same tables are asked for, to the same effects. */
    Model model(String record, Pass pass, Consumer<Written> ask, Supplier<Model> resolve) {
      List<Written> outerAsked = asked;
      Set<String> outerReaches = reaches;
      asked = new ArrayList<>();
      reaches = new HashSet<>();
      RecordPass key = new RecordPass(record, pass);
      Resolved resolved = reusable.get(key);
      if (resolved == null) {
        int reports = findings.reports();
        Model model = resolve.get();
        resolved = new Resolved(model, asked, reaches, findings.reports() == reports);
      } else {
        resolved.asked().forEach(ask);
      }
      snapshot.resolved().put(key, resolved);
      asked = outerAsked;
      reaches = outerReaches;
      return resolved.model();
    }

    void finish() {
      if (!findings.hasErrors()) {
        last = snapshot;
      }
    }
  }

  private static Set<String> outdated(Snapshot before, Declarations now) {
    Map<String, List<String>> reachedBy = new HashMap<>();
    BiConsumer<String, String> link =
        (from, to) -> reachedBy.computeIfAbsent(to, unused -> new ArrayList<>()).add(from);
    before
        .resolved()
        .forEach(
            (key, resolved) -> resolved.reaches().forEach(to -> link.accept(key.record(), to)));
    List<String> edited = new ArrayList<>();
    for (RecordDeclaration record : before.declarations().records().values()) {
      before.declarations().mentionedBy(record).forEach(to -> link.accept(record.name(), to));
      if (!record.equals(now.records().get(record.name()))) {
        edited.add(record.name());
      }
    }
    return Closure.of(edited, name -> reachedBy.getOrDefault(name, List.of()).stream());
  }
}
