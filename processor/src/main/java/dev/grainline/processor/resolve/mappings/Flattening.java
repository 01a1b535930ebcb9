package dev.grainline.processor.resolve.mappings;

import static java.util.Objects.requireNonNull;

import dev.grainline.DateRole;
import dev.grainline.Grain;
import dev.grainline.InZone;
import dev.grainline.Sql;
import dev.grainline.SqlType;
import dev.grainline.TimeGrain;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.JavaType;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.resolve.Placement;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Role;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.resolve.references.Located;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Spreads a component whose type is a referenced record, or {@code DateRole}, over columns. */
public final class Flattening {
  private final Fields fields;
  private final ComponentMapping mapping;
  private final RecordScope scope;
  private final FlattenedKeys keys;

  /** A column of the flattened record, as one input gives it. */
  private record FlatColumn(Column column, Fields.Arm arm, boolean isKey, boolean identifies) {}

  Flattening(Fields fields, ComponentMapping mapping, FlattenedKeys keys) {
    this.fields = fields;
    this.mapping = mapping;
    this.scope = fields.scope;
    this.keys = keys;
  }

  /** The day and the longer periods, each determined by those that lie wholly inside it. */
  public static Map<TimeGrain, Datum> dateParts(Rows rows, Datum day) {
    Map<TimeGrain, Datum> parts = new EnumMap<>(TimeGrain.class);
    Datum finer = day;
    for (TimeGrain period : TimeGrain.values()) {
      Datum part =
          period == TimeGrain.DAY
              ? day
              : rows.derive(Family.DATE, List.of(finer)).truncatedTo(TimeStep.of(period));
      parts.put(period, part);
      finer = period == TimeGrain.WEEK ? finer : part;
    }
    return parts;
  }

  /** False if the component is not one to flatten. */
  boolean add(Component component) {
    if (!(component.type() instanceof JavaType.RecordType type)
        || component.has(Sql.class)
        || component.has(SqlType.class)) {
      return false;
    }
    boolean dates = type.name().equals(DateRole.class.getName());
    if (!dates && Role.of(scope.declarations().get(type.name())).isEmpty()) {
      return false;
    }
    mapping.checkSources(component);
    Placement.checkFlattened(component, scope.findings());
    List<List<FlatColumn>> perInput =
        fields.inputs.stream()
            .map(
                input ->
                    pieces(
                        component,
                        type.name(),
                        input,
                        mapping.path(component, input).orElseThrow()))
            .toList();
    // Each level of marts that flatten two others doubles the columns.
    boolean tooWide =
        !perInput.isEmpty() && fields.slots.size() + perInput.get(0).size() > Limit.COLUMNS.most();
    if (tooWide) {
      scope.findings().add(Limit.COLUMNS.exceededAt(scope.record().origin()));
    }
    if (tooWide
        || perInput.isEmpty()
        || perInput.stream()
            .anyMatch(pieces -> pieces.isEmpty() || pieces.size() != perInput.get(0).size())) {
      fields.add(
          scope.slot(component, scope.builtName(component), ColumnType.Scalar.UNKNOWN),
          fields.inputs.stream().map(input -> arm(input.unknown())).toList());
      return true;
    }
    fields.groups.put(component.name(), type.name());
    for (int i = 0; i < perInput.get(0).size(); i++) {
      FlatColumn piece = perInput.get(0).get(i);
      int index = i;
      List<Fields.Arm> arms = perInput.stream().map(pieces -> pieces.get(index).arm()).toList();
      Slot slot =
          new Slot(
              piece.column(),
              component,
              piece.identifies() && component.has(Grain.class),
              piece.identifies() ? Slot.Share.KEY : Slot.Share.ATTRIBUTE);
      fields.add(slot, arms);
      if (piece.isKey()) {
        keys.add(slot, arms);
      }
    }
    return true;
  }

  /** Empty after an error. */
  private List<FlatColumn> pieces(
      Component component, String type, InputScope input, Written path) {
    List<String> steps = InputScope.steps(path);
    for (int split = 0; split < steps.size(); split++) {
      String group = String.join(".", steps.subList(split, steps.size()));
      Optional<InputScope.Stop> stop = input.along(steps.subList(0, split));
      if (stop.isPresent() && type.equals(stop.get().relation().groups().get(group))) {
        return copied(component, stop.get(), group);
      }
    }
    if (type.equals(DateRole.class.getName())) {
      return dates(component, input, path);
    }
    Optional<InputScope.Stop> owner = input.along(steps.subList(0, steps.size() - 1));
    String name = steps.get(steps.size() - 1);
    Optional<Reference> reference = owner.flatMap(stop -> stop.relation().reference(name));
    if (owner.isEmpty()) {
      mapping.locate(component, input, path);
    } else if (reference.isEmpty() && !owner.get().relation().hasUnknownColumns()) {
      Relation relation = owner.get().relation();
      List<String> known = relation.references().stream().map(Reference::name).toList();
      scope
          .findings()
          .add(
              Problem.BAD_PATH,
              path.origin(),
              relation.simpleName()
                  + " has no reference \""
                  + name
                  + "\" to flatten."
                  + Suggestion.of(name, known)
                  + " Declare it there with @References.");
    } else if (reference.isPresent() && !reference.get().target().equals(type)) {
      scope
          .findings()
          .add(
              Problem.NO_CONVERSION,
              path.origin(),
              Identifiers.simpleName(reference.get().target()),
              Identifiers.simpleName(type));
      return List.of();
    }
    return input
        .along(steps)
        .filter(target -> !target.relation().hasUnknownColumns())
        .map(target -> joined(component, owner.orElseThrow(), target, input.linkTo(target)))
        .orElse(List.of());
  }

  private List<FlatColumn> joined(
      Component component, InputScope.Stop owner, InputScope.Stop target, Link link) {
    target
        .relation()
        .groups()
        .forEach((path, type) -> fields.groups.put(component.name() + "." + path, type));
    return target.relation().columns().stream()
        .map(
            column -> {
              Column prefixed = prefixed(component, column, column.name(), column.paths());
              return link.pairs().stream()
                  .filter(pair -> pair.theirs().equals(column))
                  .findFirst()
                  .map(
                      pair -> {
                        // Only the input's own referencing column keeps its name; further on it
                        // could be anyone's.
                        String name =
                            owner.via().isEmpty()
                                ? pair.ours().name().toLowerCase(Locale.ROOT)
                                : prefixed.name();
                        List<String> paths =
                            Stream.concat(
                                    prefixed.paths().stream(),
                                    owner.via().isEmpty()
                                            && !pair.ours().path().equals(component.name())
                                        ? Stream.of(pair.ours().path())
                                        : Stream.empty())
                                .toList();
                        return new FlatColumn(
                            new Column(name, paths, pair.ours().type(), column.description()),
                            arm(owner.read(pair.ours())),
                            true,
                            true);
                      })
                  .orElseGet(
                      () -> new FlatColumn(prefixed, arm(target.read(column)), false, false));
            })
        .toList();
  }

  /** The input has flattened the record already. */
  private List<FlatColumn> copied(Component component, InputScope.Stop stop, String group) {
    String inside = group + ".";
    stop.relation()
        .groups()
        .forEach(
            (path, type) -> {
              if (path.startsWith(inside)) {
                fields.groups.put(component.name() + "." + path.substring(inside.length()), type);
              }
            });
    List<String> grain =
        scope
            .declarations()
            .get(requireNonNull(stop.relation().groups().get(group)))
            .components()
            .stream()
            .filter(part -> part.has(Grain.class))
            .map(Component::name)
            .toList();
    List<FlatColumn> pieces = new ArrayList<>();
    for (Column column : stop.relation().columns()) {
      List<String> paths =
          column.paths().stream()
              .filter(path -> path.startsWith(inside))
              .map(path -> path.substring(inside.length()))
              .toList();
      if (!paths.isEmpty()) {
        boolean key = grain.contains(paths.get(0));
        Column prefixed =
            prefixed(component, column, Identifiers.snake(paths.get(0)).replace('.', '_'), paths);
        boolean sameName = key || group.equals(component.name());
        Column named =
            sameName && !component.has(dev.grainline.Column.class)
                ? new Column(column.name(), prefixed.paths(), column.type(), column.description())
                : prefixed;
        pieces.add(
            new FlatColumn(
                named, arm(stop.read(column)), key, key || (grain.isEmpty() && pieces.isEmpty())));
      }
    }
    return pieces;
  }

  private List<FlatColumn> dates(Component component, InputScope input, Written path) {
    Located time = mapping.locate(component, input, path);
    boolean text = time.declared() == ColumnType.Scalar.TEXT;
    if (!time.declared().isTemporal() && !text) {
      if (!time.declared().isUnknown()) {
        scope
            .findings()
            .add(
                Problem.WRONG_TYPE,
                path.origin(),
                "DateRole",
                "a date or timestamp from the input",
                time.declared().label());
      }
      return List.of();
    }
    ColumnType type =
        text || component.has(InZone.class) ? ColumnType.Scalar.INSTANT : time.declared();
    Derivation whole =
        new Derivations(component, scope.findings()).unchecked(time.value(), time.raw(), type);
    Datum day =
        time.raw() == ColumnType.Scalar.DATE && type == time.raw()
            ? time.datum()
            : input.rows().derive(Family.DATE, List.of(time.datum())).truncatedTo(TimeStep.DAY);
    List<FlatColumn> pieces = new ArrayList<>();
    dateParts(input.rows(), day)
        .forEach(
            (period, datum) -> {
              Column column =
                  prefixed(
                      component,
                      new Column("", "", ColumnType.Scalar.DATE),
                      Identifiers.lowerName(period),
                      List.of(Identifiers.lowerName(period)));
              pieces.add(
                  new FlatColumn(
                      column,
                      new Fields.Arm(
                          new Derivation(
                              whole.value(), whole.from(), whole.cleanups(), type, period),
                          datum),
                      false,
                      period == TimeGrain.DAY));
            });
    return pieces;
  }

  private Column prefixed(Component component, Column column, String name, List<String> paths) {
    return new Column(
        scope.builtName(component) + "_" + name.toLowerCase(Locale.ROOT),
        paths.stream().map(path -> component.name() + "." + path).toList(),
        column.type(),
        column.description());
  }

  private static Fields.Arm arm(Located located) {
    return new Fields.Arm(
        new Derivation(located.value(), located.raw(), located.declared()), located.datum());
  }
}
