package dev.grainline.processor.resolve;

import dev.grainline.Grain;
import dev.grainline.Scd2;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Annotated;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.Declarations;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.usersql.SqlChecker;
import dev.grainline.processor.usersql.SqlContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The record being resolved, and the compilation around it. */
public record RecordScope(
    RecordDeclaration record,
    Role role,
    Naming.TableNaming names,
    Declarations declarations,
    Settings settings,
    Relations relations,
    SqlChecker sql,
    Findings findings) {

  public Annotated roleAnnotation() {
    return role.on(record);
  }

  public Types types() {
    return new Types(declarations, findings);
  }

  public EngineTypes engineTypes() {
    return new EngineTypes(this);
  }

  /** For an expression, which may hold a subquery. */
  public SqlContext expressionContext() {
    return new SqlContext(relations, false, Optional.empty());
  }

  /** Adds a finding, unless the record silences it. */
  public void warn(Problem problem, Origin origin, Object... arguments) {
    if (!record.suppresses(problem)) {
      findings.add(problem, origin, arguments);
    }
  }

  /** For looking at things that the record does not use, whose faults are not its own. */
  public RecordScope unheard() {
    return new RecordScope(
        record, role, names, declarations, settings, relations, sql, new Findings());
  }

  public boolean failed() {
    return findings.hasErrorsIn(record.name());
  }

  public Slot slot(Component component, String columnName, ColumnType type) {
    return new Slot(
        new Column(
            columnName,
            List.of(component.name()),
            engineTypes().stored(component, type),
            record.javadoc().of(component.name())),
        component,
        component.has(Grain.class) || datesSnapshots(component),
        Slot.Share.ALL);
  }

  /** Up to the history itself, such a component is part of the grain. */
  private boolean datesSnapshots(Component component) {
    return record
        .find(Scd2.class)
        .flatMap(scd2 -> scd2.given("observedAt"))
        .filter(path -> path.value().equals(component.name()))
        .isPresent();
  }

  public String builtName(Component component) {
    return Naming.column(component, findings).toLowerCase(Locale.ROOT);
  }

  /** The column that an annotation names; empty if there is none, or its type had an error. */
  public Optional<Column> column(List<Column> columns, Written path) {
    Optional<Column> found =
        columns.stream()
            .filter(
                column ->
                    column.paths().contains(path.value())
                        || (column.type().isUnknown()
                            && path.value().startsWith(column.path() + ".")))
            .findFirst();
    if (found.isEmpty()) {
      findings.add(
          Problem.UNKNOWN_COMPONENT,
          path.origin(),
          record.simpleName(),
          path.value(),
          Suggestion.of(path.value(), columns.stream().map(Column::path).toList()));
    }
    return found.filter(column -> !column.type().isUnknown());
  }

  public List<String> columnNames(List<Column> columns, List<Written> paths) {
    return paths.stream()
        .flatMap(path -> column(columns, path).stream())
        .map(Column::name)
        .distinct()
        .toList();
  }
}
