package dev.grainline.processor.resolve;

import dev.grainline.Dialect;
import dev.grainline.MetricQuery;
import dev.grainline.Metrics;
import dev.grainline.TargetTool;
import dev.grainline.internal.metrics.MetricModel;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.TypedQuery;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.metrics.MetricBook;
import dev.grainline.processor.resolve.metrics.TypedQueries;
import dev.grainline.processor.usersql.Misprints;
import dev.grainline.processor.usersql.SqlChecker;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Resolves a whole compilation. */
public final class Resolver {
  private Resolver() {}

  /**
   * The result is complete only if no error was found. What has not changed since the earlier
   * resolutions is not resolved again.
   */
  public static Warehouse resolve(
      Declarations declarations,
      @Nullable Dialect override,
      TargetTool target,
      Misprints misprints,
      Resolutions earlier,
      Findings findings) {
    Settings settings = ProjectSettings.resolve(declarations, override, target, findings);
    try (SqlChecker sql = new SqlChecker(settings, misprints, findings)) {
      Upstream upstream = new Upstream(declarations, settings, findings);
      Relations relations = new Relations(declarations, settings, upstream, sql, earlier, findings);
      List<RecordDeclaration> own =
          declarations.records().values().stream().filter(RecordDeclaration::inSource).toList();
      declarations.packages().values().forEach(declared -> Texts.check(declared, findings));
      own.forEach(record -> Texts.check(record, findings));
      own.forEach(record -> Placement.check(record, declarations, findings));
      List<RecordDeclaration> tables =
          own.stream().filter(record -> Role.of(record).isPresent()).toList();

      List<Model> models =
          relations.resolve(tables).stream()
              .sorted(Comparator.comparing(model -> model.name().toString()))
              .toList();
      MetricBook book = relations.metrics();
      MetricModel metrics = book.whole(models);
      List<TypedQuery> queries =
          own.stream()
              .filter(
                  record ->
                      record.has(MetricQuery.class)
                          && Role.of(record).isEmpty()
                          && !record.has(Metrics.class))
              .flatMap(record -> TypedQueries.resolve(relations.scopeApart(record)).stream())
              .toList();
      return new Warehouse(
          settings,
          models,
          new ModelGraph(models),
          upstream.relations(),
          upstream.tables(),
          metrics,
          book.ownRecords(),
          book.factRows(),
          queries);
    }
  }
}
