package dev.grainline.processor.usersql.binding;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.diagnostic.Finding;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.usersql.Analysis;
import dev.grainline.processor.usersql.text.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Binds a statement of any dialect. On PostgreSQL and Trino, most of what DuckDB refuses may be
 * right. It gets a {@link StandIns stand-in}, and binding starts again, so that it hides no error.
 */
public final class Binder {
  private static final int MOST_ATTEMPTS = 100;

  private static final Pattern STAND_IN = Pattern.compile("\\b(hash\\([01]|(sum|avg)\\(-)");

  private final Engine engine;
  private final Analysis analysis;

  /**
   * What came of it.
   *
   * @param columns empty if they are unknown; a type is empty if only the engine can tell it
   * @param error one that the project's engine would raise too
   * @param whole whether every type was checked
   */
  public record BoundStatement(
      List<Engine.ResultColumn> columns, Optional<Finding> error, boolean whole) {
    static final BoundStatement UNKNOWN = new BoundStatement(List.of(), Optional.empty(), false);
  }

  public Binder(Engine engine, Analysis analysis) {
    this.engine = engine;
    this.analysis = analysis;
  }

  /** Goes on from how the statement binds as it is, where that showed no certain error. */
  public BoundStatement bind(Rewrite statement, Engine.Binding plain) {
    BoundStatement asItIs =
        plain.error() == null
            ? new BoundStatement(plain.columns(), Optional.empty(), true)
            : BoundStatement.UNKNOWN;
    if (analysis.dialect == EngineProfile.EMBEDDED) {
      return asItIs;
    }
    return engine
        .parseInFull(statement.result())
        .flatMap(tree -> withStandIns(statement, tree, plain))
        .orElse(asItIs);
  }

  private Optional<BoundStatement> withStandIns(
      Rewrite statement, Node tree, Engine.Binding plain) {
    StandIns standIns = new StandIns(engine, analysis.dialect, tree);
    boolean starred = tree.tree().stream().anyMatch(node -> node.is("class", "STAR"));
    standIns.prepare();
    for (int attempt = 0;
        (plain.error() != null || standIns.edited) && attempt < MOST_ATTEMPTS;
        attempt++) {
      String sql = engine.print(tree).orElse("");
      Node printed = engine.parseInFull(sql).orElse(null);
      if (printed == null) {
        break;
      }
      Engine.Binding binding = engine.bind(sql);
      Node error = binding.error();
      if (error == null) {
        return Optional.of(
            standIns.open && starred
                ? BoundStatement.UNKNOWN
                : new BoundStatement(
                    withoutStandIns(binding.columns(), plain.columns()),
                    Optional.empty(),
                    !standIns.partly));
      }
      Optional<Node> place = culprit(error, printed).flatMap(node -> twin(node, printed, tree));
      Optional<String> cause = new ForeignErrors(analysis, standIns, tree).certain(error, place);
      if (cause.isPresent()) {
        int offset = place.map(node -> statement.fromBytes(Math.max(0, node.position()))).orElse(0);
        Finding finding = Finding.of(Problem.SQL_ERROR, analysis.text.at(offset), cause.get());
        return Optional.of(new BoundStatement(List.of(), Optional.of(finding), false));
      }
      if (place.isEmpty()) {
        break;
      } else if (ForeignErrors.isUngrouped(error)) {
        standIns.drop(place.get());
      } else {
        standIns.replace(place.get());
      }
    }
    return Optional.empty();
  }

  /** DuckDB names a column without an alias after its expression. */
  private static List<Engine.ResultColumn> withoutStandIns(
      List<Engine.ResultColumn> columns, List<Engine.ResultColumn> plain) {
    List<Engine.ResultColumn> result = new ArrayList<>();
    for (Engine.ResultColumn column : columns) {
      String name =
          plain.size() == columns.size() ? plain.get(result.size()).name() : column.name();
      // Text is cast to whatever the record says, as it is when to_char makes a key of a date.
      boolean onTrust =
          StandIns.isUnknown(column.type()) || (plain.isEmpty() && column.type().equals("VARCHAR"));
      result.add(
          new Engine.ResultColumn(
              STAND_IN.matcher(name).find() ? "" : name, onTrust ? "" : column.type()));
    }
    return result;
  }

  private static Optional<Node> culprit(Node error, Node printed) {
    return inOrder(printed.json())
        .filter(node -> node.json().has("class") || node.is("type", "TABLE_FUNCTION"))
        .filter(node -> node.is("query_location", error.text("position")))
        .findFirst();
  }

  /** The node in the edited tree, which still has the user's positions. */
  private static Optional<Node> twin(Node node, Node printed, Node tree) {
    List<Node> theirs = alike(node, printed);
    List<Node> ours = alike(node, tree);
    return IntStream.range(0, theirs.size() == ours.size() ? ours.size() : 0)
        .filter(at -> Shapes.isSame(theirs.get(at).json(), node))
        .mapToObj(ours::get)
        .findFirst();
  }

  private static List<Node> alike(Node node, Node tree) {
    return inOrder(tree.json())
        .filter(
            other ->
                other.is("type", node.text("type"))
                    && other.function().equals(node.function())
                    && other.items("column_names").equals(node.items("column_names")))
        .toList();
  }

  private static Stream<Node> inOrder(JsonElement element) {
    if (element instanceof JsonObject object) {
      return Stream.concat(
          Stream.of(new Node(object)), object.asMap().values().stream().flatMap(Binder::inOrder));
    }
    return element instanceof JsonArray array
        ? array.asList().stream().flatMap(Binder::inOrder)
        : Stream.empty();
  }
}
