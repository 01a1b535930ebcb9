package dev.grainline.processor.resolve;

import dev.grainline.Dialect;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.rules.LateRules;
import dev.grainline.processor.usersql.Misprints;
import dev.grainline.processor.usersql.SqlChecker;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves a whole compilation. */
public final class Resolver {
  private Resolver() {}

  /** The result is complete only if no error was found. */
  public static Warehouse resolve(
      Declarations declarations,
      @Nullable Dialect override,
      Misprints misprints,
      Findings findings) {
    Settings settings = ProjectSettings.resolve(declarations, override, findings);
    try (SqlChecker sql = new SqlChecker(settings, misprints, findings)) {
      Upstream upstream = new Upstream(declarations, settings, findings);
      Relations relations = new Relations(declarations, settings, upstream, sql, findings);
      List<RecordDeclaration> own =
          declarations.records().values().stream().filter(RecordDeclaration::inSource).toList();
      declarations.packages().values().forEach(declared -> Texts.check(declared, findings));
      own.forEach(record -> Texts.check(record, findings));
      own.forEach(record -> Placement.check(record, findings));
      List<RecordDeclaration> tables =
          own.stream().filter(record -> Role.of(record).isPresent()).toList();

      tables.forEach(record -> relations.of(new Written(record.name(), record.origin())));
      // Rules may read any table, also one that is built from their own.
      List<Model> models =
          tables.stream()
              .flatMap(
                  record ->
                      relations
                          .model(record)
                          .map(model -> new LateRules(relations.scope(record), model).add())
                          .stream())
              .sorted(Comparator.comparing(model -> model.name().toString()))
              .toList();
      return new Warehouse(settings, models, upstream.relations(), upstream.tables());
    }
  }
}
