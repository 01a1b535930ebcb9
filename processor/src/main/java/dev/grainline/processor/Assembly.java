package dev.grainline.processor;

import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import dev.grainline.processor.check.Checks;
import dev.grainline.processor.dbt.DbtChecks;
import dev.grainline.processor.dbt.DbtProject;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.format.Output;
import dev.grainline.processor.model.Warehouse;
import dev.grainline.processor.resolve.Resolutions;
import dev.grainline.processor.resolve.Resolver;
import dev.grainline.processor.sqlmesh.ProjectFiles;
import dev.grainline.processor.sqlmesh.checks.SqlMeshChecks;
import dev.grainline.processor.sqlmesh.misprints.SameMeaning;
import dev.grainline.processor.sqlmesh.misprints.SqlGlotMisprints;
import dev.grainline.processor.usersql.Misprints;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Chooses what each target does of checking and rendering. */
final class Assembly {
  private Assembly() {}

  static Warehouse resolve(
      Declarations declarations,
      @Nullable Dialect override,
      TargetTool target,
      Resolutions earlier,
      Findings findings) {
    Misprints misprints =
        switch (target) {
          case SQLMESH -> new SqlGlotMisprints();
          case DBT -> new SameMeaning();
        };
    BiConsumer<Warehouse, Findings> checks =
        switch (target) {
          case SQLMESH -> SqlMeshChecks::run;
          case DBT -> DbtChecks::run;
        };
    Warehouse warehouse =
        Resolver.resolve(declarations, override, target, misprints, earlier, findings);
    Checks.run(warehouse, findings);
    checks.accept(warehouse, findings);
    return warehouse;
  }

  static Output render(Warehouse warehouse, ProjectFiles earlier) {
    return switch (warehouse.settings().target()) {
      case SQLMESH -> earlier.update(warehouse);
      case DBT -> DbtProject.render(warehouse);
    };
  }
}
