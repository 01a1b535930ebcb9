package dev.grainline.processor.resolve.mappings;

import static java.util.Objects.requireNonNull;

import dev.grainline.Current;
import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.TableName;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Grouping;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Stacking;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Field;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.Conversions;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.Slot;
import dev.grainline.processor.resolve.queries.Doubts;
import dev.grainline.processor.resolve.references.InputScope;
import dev.grainline.processor.resolve.references.Located;
import dev.grainline.processor.usersql.CheckedSql;
import dev.grainline.processor.usersql.Purpose;
import dev.grainline.processor.usersql.RowScope;
import dev.grainline.processor.usersql.intervals.WholeRead;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The fields of a mapped model as they are resolved, over all its inputs at once. */
final class Fields {
  final RecordScope scope;
  final List<InputScope> inputs;
  final Rows rows;
  final Rows.Ids ids;
  final List<Slot> slots = new ArrayList<>();
  final SortedMap<String, String> groups = new TreeMap<>();
  final Map<String, Field> byName = new LinkedHashMap<>();
  final Map<String, Datum> data = new HashMap<>();
  final Set<TableName> subqueryTables = new LinkedHashSet<>();
  final List<WholeRead> windows = new ArrayList<>();
  private final Map<List<Derivation>, String> carried = new HashMap<>();
  private final @Nullable Stacking stacking;
  private boolean inPlace;

  /** How one input gives a value. */
  record Arm(Derivation derivation, Datum raw) {}

  /** For aggregates that read one table as it is, with no mapping before them. */
  static Fields inPlace(RecordScope scope, InputScope input) {
    Fields fields = new Fields(scope, List.of(input), input.ids());
    fields.inPlace = true;
    return fields;
  }

  Fields(RecordScope scope, List<InputScope> inputs, Rows.Ids ids) {
    this.scope = scope;
    this.inputs = inputs;
    this.ids = ids;
    this.rows = inputs.size() == 1 ? inputs.get(0).rows() : new Rows(ids);
    this.stacking =
        inputs.size() == 1
            ? null
            : new Stacking(rows, inputs.stream().map(InputScope::rows).toList());
  }

  void add(Slot slot, Field field, Datum datum) {
    slots.add(slot);
    byName.put(slot.name(), field);
    data.put(slot.name(), datum);
  }

  void add(Slot slot, List<Arm> arms) {
    ColumnType type = slot.column().type();
    add(
        slot,
        new Field.Mapped(slot.name(), type, arms.stream().map(Arm::derivation).toList()),
        datum(arms, type));
  }

  /** A value that dedupe or an aggregate reads and the model does not keep. Gives its field. */
  Field carry(String hint, List<Arm> arms, Origin origin) {
    ColumnType type =
        arms.stream()
            .map(arm -> arm.derivation().to())
            .filter(
                widest ->
                    arms.stream()
                        .allMatch(
                            arm ->
                                widest.isText() == arm.derivation().to().isText()
                                    && Conversions.fault(arm.derivation().to(), widest, false)
                                        .isEmpty()))
            .findFirst()
            .orElse(ColumnType.Scalar.UNKNOWN);
    if (type.isUnknown()
        && !arms.isEmpty()
        && arms.stream().noneMatch(arm -> arm.derivation().to().isUnknown())) {
      scope
          .findings()
          .add(
              Problem.BAD_SOURCE,
              origin,
              "The inputs differ on the type of \""
                  + hint
                  + "\". Map it to a component of this record, and name that.");
    }
    List<Derivation> derivations =
        arms.stream()
            .map(arm -> new Derivation(arm.derivation().value(), arm.derivation().from(), type))
            .toList();
    String name =
        carried.computeIfAbsent(
            derivations,
            unused -> {
              String free = Identifiers.snake(hint).replace('.', '_');
              while (byName.containsKey(free) || isComponentColumn(free)) {
                free = Identifiers.HELPER_PREFIX + free;
              }
              byName.put(free, new Field.Mapped(free, type, derivations));
              data.put(free, datum(arms, type));
              unite();
              return free;
            });
    return requireNonNull(byName.get(name));
  }

  Field carry(Written path) {
    return carry(
        path.value(),
        inputs.stream()
            .map(input -> input.locate(path, Problem.UNKNOWN_COMPONENT))
            .map(found -> new Arm(found.asDeclared(), found.datum()))
            .toList(),
        path.origin());
  }

  /** The value at a path, as an aggregate reads it. */
  RowScope.Found operand(Written path) {
    if (inPlace) {
      Located located = inputs.get(0).locate(path, Problem.UNKNOWN_COMPONENT);
      return new RowScope.Found(located.asDeclared(), located.datum());
    }
    return found(carry(path));
  }

  RowScope aggregatedRow(Origin origin) {
    return inPlace ? inputs.get(0) : rowScope(false, origin);
  }

  private RowScope.Found found(Field field) {
    return new RowScope.Found(
        new Derivation(new Value.Read(List.of(), field.name(), false), field.type(), field.type()),
        get(field.name()));
  }

  /**
   * For SQL that is evaluated after the mapping.
   *
   * @param ownFirst whether the model's columns hide those of the input
   */
  RowScope rowScope(boolean ownFirst, Origin origin) {
    return new RowScope() {
      @Override
      public Rows rows() {
        return rows;
      }

      @Override
      public Rows.Ids ids() {
        return ids;
      }

      @Override
      public Lookup lookUp(List<String> name) {
        List<String> own = ownFirst ? slots.stream().map(Slot::name).toList() : List.of();
        String first = name.get(0).toLowerCase(Locale.ROOT);
        if (name.size() == 1 && own.contains(first)) {
          return found(requireNonNull(byName.get(first)));
        }
        List<Arm> arms = new ArrayList<>();
        for (InputScope input : inputs) {
          Lookup lookup = input.lookUp(name);
          if (lookup instanceof Missing missing) {
            return missing.index() > 0
                ? missing
                : new Missing(
                    0, Stream.concat(own.stream(), missing.candidates().stream()).toList());
          }
          arms.add(new Arm(((Found) lookup).derivation(), ((Found) lookup).datum()));
        }
        return found(carry(String.join(".", name), arms, origin));
      }

      @Override
      public Optional<String> whyHidden(String name, Origin place) {
        return ownFirst ? Optional.empty() : inputs.get(0).whyHidden(name, place);
      }
    };
  }

  Optional<CheckedSql> check(Written sql, RowScope row, Purpose purpose) {
    Optional<CheckedSql> checked =
        inputs.isEmpty()
            ? Optional.empty()
            : scope.sql().expression(sql, scope.expressionContext(), row, purpose);
    checked.ifPresent(valid -> subqueryTables.addAll(valid.sql().tables()));
    checked.ifPresent(valid -> windows.addAll(valid.doubts().windows()));
    if (!(purpose instanceof Purpose.OfGroup)) {
      checked.ifPresent(
          valid ->
              new Doubts(scope, inputs.stream().allMatch(InputScope::reliable))
                  .report(valid, false));
    }
    return checked;
  }

  Optional<UserSql> predicate(Written sql, RowScope row) {
    return check(sql, row, new Purpose.OfTest(true)).map(CheckedSql::sql);
  }

  Datum get(String name) {
    return requireNonNull(data.get(name), name);
  }

  List<Datum> grain() {
    return Slot.grain(slots).stream().map(this::get).toList();
  }

  /** Tells the rows what their inputs know of the fields so far. */
  void unite() {
    if (stacking != null && inputs.size() > 1) {
      stacking.finish();
    }
  }

  Set<String> keyedTables() {
    return Grouping.keyedTables(inputs.stream().map(input -> input.input));
  }

  /** Such a model is refused as a whole, so its aggregates need no word on versions. */
  boolean readsHistoryBlindly() {
    return !scope.record().has(Current.class)
        && !scope.record().suppresses(Problem.HISTORY_WITHOUT_TIME)
        && inputs.stream().anyMatch(input -> input.input.history() && !input.readsValidity());
  }

  private boolean isComponentColumn(String name) {
    return scope.record().components().stream()
        .anyMatch(component -> scope.builtName(component).equals(name));
  }

  private Datum datum(List<Arm> arms, ColumnType type) {
    List<Datum> converted = new ArrayList<>();
    for (int i = 0; i < arms.size(); i++) {
      Arm arm = arms.get(i);
      Rows own = inputs.get(i).rows();
      boolean same = Conversions.isOneToOne(arm.derivation()) || arm.derivation().period() != null;
      converted.add(
          same ? arm.raw().withFamily(Family.of(type)) : own.convert(Family.of(type), arm.raw()));
    }
    return stacking == null ? converted.get(0) : stacking.add(Family.of(type), converted);
  }
}
