package dev.grainline.processor.resolve.references;

import dev.grainline.internal.names.Identifiers;
import dev.grainline.internal.names.Suggestion;
import dev.grainline.internal.types.ColumnType;
import dev.grainline.processor.declaration.Component;
import dev.grainline.processor.declaration.RecordDeclaration;
import dev.grainline.processor.declaration.Written;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Origin;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.grain.Joining;
import dev.grainline.processor.grain.NamedRows;
import dev.grainline.processor.grain.Rows;
import dev.grainline.processor.grain.Trace;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.Link;
import dev.grainline.processor.model.Reference;
import dev.grainline.processor.model.Relation;
import dev.grainline.processor.model.RollUp;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import dev.grainline.processor.resolve.RecordScope;
import dev.grainline.processor.resolve.references.PathEnd.Lost;
import dev.grainline.processor.resolve.references.PathEnd.Reached;
import dev.grainline.processor.usersql.RowScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One input of a mapped model: follows paths from its row, and joins what they lead through. */
public final class InputScope implements RowScope {

  public final Relation input;
  private final RecordScope scope;
  private final Rows.Ids ids;
  private final Stop start;
  private final Map<List<String>, Stop> joined = new LinkedHashMap<>();
  private final List<Branch.Followed> joins = new ArrayList<>();
  private final Map<Value, Datum> fields = new HashMap<>();
  private final int inputRow;
  private List<String> unnestPath = List.of();
  private @Nullable Located element;
  private @Nullable Derivation unnest;
  private boolean readsValidity;

  /** A table on a path, and the references that lead to it. */
  public record Stop(Relation relation, NamedRows table, List<String> via) {
    public Located read(Column column) {
      return new Located(
          new Value.Read(via, column.name(), relation.isForeign()),
          column.type(),
          column.type(),
          table.get(column.name()));
    }
  }

  public InputScope(RecordScope scope, Relation input, Rows.Ids ids) {
    this.scope = scope;
    this.input = input;
    this.ids = ids;
    this.start = new Stop(input, NamedRows.of(input, ids), List.of());
    this.inputRow = rows().row();
  }

  @Override
  public Rows rows() {
    return start.table().rows();
  }

  @Override
  public Rows.Ids ids() {
    return ids;
  }

  public Stop start() {
    return start;
  }

  /** The id of the input's row, before any list is unnested. */
  public int inputRow() {
    return inputRow;
  }

  public boolean readsValidity() {
    return readsValidity;
  }

  public boolean reliable() {
    return input.facts().reliable()
        && joined.values().stream().allMatch(stop -> stop.relation().facts().reliable());
  }

  /** Whether the values say nothing about which element of the unnested list a row is. */
  public boolean ignoresElement(List<Datum> values) {
    return element != null && rows().determines(Set.of(inputRow), Datum.ids(values));
  }

  public Branch branch(boolean current, @Nullable UserSql where, List<RollUp> rollUps) {
    return new Branch(input, current, List.copyOf(joins), unnest, where, rollUps);
  }

  public void unnest(Written path) {
    Located list = locate(path, Problem.UNKNOWN_COMPONENT);
    ColumnType type = list.declared();
    ColumnType item =
        type instanceof ColumnType.ListOf array
            ? array.element()
            : type instanceof ColumnType.Document documents && documents.many()
                ? new ColumnType.Document(documents.record(), false)
                : ColumnType.Scalar.UNKNOWN;
    if (item.isUnknown() && !type.isUnknown()) {
      scope.findings().add(Problem.WRONG_TYPE, path.origin(), "@Unnest", "a List", type.label());
    }
    int position = ids.fresh();
    Datum each =
        rows().element(Family.of(item), list.datum(), position, "element of " + path.value());
    rows().multiply(position);
    unnestPath = steps(path);
    unnest = new Derivation(list.value(), list.raw(), type);
    ColumnType raw = list.raw().isJson() && !item.isJson() ? ColumnType.Scalar.TEXT : item;
    element = new Located(new Value.Element(), item, raw, each);
  }

  /** The value at a path of Java names; of unknown type after an error, which is reported. */
  public Located locate(Written path, Problem ifFirstIsMissing) {
    List<String> steps = steps(path);
    if (steps.size() > Limit.PATH.most()) {
      scope.findings().add(Limit.PATH.exceededAt(path.origin()));
      return unknown();
    }
    PathEnd end = follow(steps, false);
    if (end instanceof Reached reached) {
      return reached.located();
    }
    ((Lost) end).report(path, ifFirstIsMissing, scope.findings());
    return unknown();
  }

  public boolean has(Written path) {
    return follow(steps(path), false) instanceof Reached;
  }

  @Override
  public Lookup lookUp(List<String> name) {
    PathEnd end = follow(name, true);
    if (end instanceof Lost first
        && first.index() == 0
        && name.size() > 1
        && name.get(0).equalsIgnoreCase(input.name().table())) {
      Lookup inner = lookUp(name.subList(1, name.size()));
      return inner instanceof Missing missing
          ? new Missing(missing.index() + 1, missing.candidates())
          : inner;
    }
    if (end instanceof Reached reached) {
      return new Found(reached.located().asDeclared(), reached.located().datum());
    }
    Lost lost = (Lost) end;
    return new Missing(
        lost.index(), lost.index() == 0 && name.size() > 1 ? qualifiers() : lost.candidates());
  }

  /** What SQL can write before a dot. */
  private List<String> qualifiers() {
    return Stream.concat(
            input.references().stream().map(reference -> Identifiers.snake(reference.name())),
            input.readableColumns().stream()
                .filter(column -> column.type() instanceof ColumnType.Document)
                .map(Column::name))
        .toList();
  }

  @Override
  public Optional<String> whyHidden(String name, Origin place) {
    return scope.record().components().stream()
        .filter(other -> !other.name().equals(place.member()) && names(name, other.name(), true))
        .findFirst()
        .map(
            other ->
                " That is a component of this record, and the SQL sees only the columns of %s. %s, or compute this in a model that reads this one.%s"
                    .formatted(
                        input.simpleName(),
                        other.isAggregate()
                            ? "Repeat its aggregate in one @Aggregate"
                            : "Repeat its expression",
                        Suggestion.of("", Lost.in(input, List.of(name), 0, true).candidates())));
  }

  /** The table that a chain of reference names leads to, if it is one. */
  public Optional<Stop> along(List<String> references) {
    Optional<Stop> stop = Optional.of(start);
    for (String name : references) {
      stop =
          stop.flatMap(
              from -> from.relation().reference(name).flatMap(reference -> join(from, reference)));
    }
    return stop;
  }

  public Link linkTo(Stop stop) {
    return joins.stream()
        .filter(join -> join.via().equals(stop.via()))
        .findFirst()
        .orElseThrow()
        .link();
  }

  public Located unknown() {
    return new Located(
        new Value.Element(),
        ColumnType.Scalar.UNKNOWN,
        ColumnType.Scalar.UNKNOWN,
        rows().own(Family.OTHER, "row", Trace.NONE));
  }

  public static List<String> steps(Written path) {
    return List.of(path.value().split("\\.", -1));
  }

  private PathEnd follow(List<String> steps, boolean sql) {
    int length = unnestPath.size();
    if (element != null
        && steps.size() >= length
        && IntStream.range(0, length).allMatch(i -> names(steps.get(i), unnestPath.get(i), sql))) {
      return intoDocument(element, steps, length, sql);
    }
    return follow(start, steps, 0, sql);
  }

  private PathEnd follow(Stop stop, List<String> steps, int from, boolean sql) {
    Relation relation = stop.relation();
    Optional<Reference> reference =
        relation.references().stream()
            .filter(known -> from + 1 < steps.size() && names(steps.get(from), known.name(), sql))
            .findFirst();
    for (int end = sql ? from + 1 : steps.size(); end > from; end--) {
      String name = String.join(".", steps.subList(from, end));
      Optional<Column> column =
          sql
              ? relation.readableColumns().stream()
                  .filter(known -> known.name().equalsIgnoreCase(name))
                  .findFirst()
              : relation.columnAt(name);
      if (column.isPresent() && (end == steps.size() || reference.isEmpty())) {
        readsValidity |= stop.via().isEmpty() && !relation.columns().contains(column.get());
        return intoDocument(stop.read(column.get()), steps, end, sql);
      }
    }
    if (reference.isPresent()) {
      return join(stop, reference.get())
          .map(target -> follow(target, steps, from + 1, sql))
          .orElseGet(() -> new Reached(unknown()));
    }
    return Lost.in(relation, steps, from, sql);
  }

  private PathEnd intoDocument(Located document, List<String> steps, int from, boolean sql) {
    ColumnType type = document.declared();
    List<List<String>> keys = new ArrayList<>();
    for (int i = from; i < steps.size() && !type.isUnknown(); i++) {
      if (!(type instanceof ColumnType.Document shape) || shape.many()) {
        return new Lost(i, type.label(), List.of(), type);
      }
      RecordDeclaration record = scope.declarations().get(shape.record());
      String step = steps.get(i);
      Optional<Component> part =
          record.components().stream()
              .filter(
                  component ->
                      names(step, component.name(), sql)
                          || (sql && scope.types().keys(component).contains(step)))
              .findFirst();
      if (part.isEmpty()) {
        return new Lost(
            i,
            record.simpleName(),
            record.componentNames().stream()
                .map(name -> sql ? Identifiers.snake(name) : name)
                .toList(),
            null);
      }
      keys.add(scope.types().keys(part.get()));
      type = scope.types().of(part.get(), ColumnType.Decimal.UNSIZED);
    }
    if (keys.isEmpty()) {
      return new Reached(document);
    }
    boolean scalar = !type.isJson() && !(type instanceof ColumnType.ListOf);
    Value field = new Value.JsonField(document.value(), keys, scalar);
    ColumnType leaf = type;
    Datum datum =
        fields.computeIfAbsent(
            field, unused -> rows().derive(Family.of(leaf), List.of(document.datum())));
    return new Reached(
        new Located(
            field,
            leaf,
            leaf.isUnknown()
                ? leaf
                : scalar ? ColumnType.Scalar.TEXT : leaf.isJson() ? leaf : ColumnType.Scalar.JSON,
            datum));
  }

  private Optional<Stop> join(Stop from, Reference reference) {
    List<String> via = Stream.concat(from.via().stream(), Stream.of(reference.name())).toList();
    if (joined.containsKey(via)) {
      return Optional.of(joined.get(via));
    }
    return new Links(scope)
        .follow(from.relation(), reference)
        .map(
            link -> {
              Stop target = new Stop(link.target(), NamedRows.of(link.target(), ids), via);
              List<Datum> ours =
                  link.pairs().stream().map(pair -> from.table().get(pair.ours().name())).toList();
              List<Datum> theirs =
                  link.pairs().stream()
                      .map(pair -> target.table().get(pair.theirs().name()))
                      .toList();
              Set<Integer> by = new HashSet<>(Datum.ids(ours));
              if (link.asOf() != null) {
                by.add(from.table().get(link.asOf().name()).id());
              }
              Joining.lookUp(rows(), target.table().rows(), ours, theirs, by);
              joined.put(via, target);
              joins.add(new Branch.Followed(via, link));
              return target;
            });
  }

  private static boolean names(String step, String component, boolean sql) {
    return sql
        ? step.equalsIgnoreCase(Identifiers.snake(component)) || step.equalsIgnoreCase(component)
        : step.equals(component);
  }
}
