package dev.grainline.processor.lower;

import static java.util.Objects.requireNonNull;

import dev.grainline.internal.dialect.SqlDialect;
import dev.grainline.internal.metrics.Fact;
import dev.grainline.internal.metrics.Fragment;
import dev.grainline.internal.sqltree.Expr;
import dev.grainline.internal.sqltree.Select;
import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.model.Branch;
import dev.grainline.processor.model.Derivation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The SQL of a fact's rows and metrics, in the pieces from which a planner builds its queries. */
public final class FactSql {
  /** Leaves room, in the shortest name that an engine keeps, for what tells two aliases apart. */
  private static final int LONGEST_ALIAS = 50;

  private final Branch rows;
  private final Values values;
  private final Select source;

  /** The rows have every join that any piece needs. */
  public FactSql(SqlDialect dialect, String subject, Branch rows) {
    BranchQuery reader = new BranchQuery(new Converter(dialect), subject);
    this.rows = rows;
    this.values = reader.values(rows, LONGEST_ALIAS);
    this.source = reader.source(rows, values);
  }

  public String alias() {
    return aliasOf(List.of());
  }

  public List<Fact.Joined> joins() {
    List<Fact.Joined> joins = new ArrayList<>();
    for (Branch.Followed followed : rows.joins()) {
      Select.Join join = source.joins().get(joins.size());
      joins.add(
          new Fact.Joined(
              join.table().alias(),
              String.join(".", followed.via()),
              followed.link().target().name(),
              join.table().table() instanceof Expr.Subquery query ? query : null,
              join.on()));
    }
    return joins;
  }

  public List<Fragment> where() {
    List<String> joins =
        rows.where() == null ? List.of() : joinsOf(new Value.Expression(rows.where()));
    return source.where().stream().map(condition -> new Fragment(condition, joins)).toList();
  }

  public Fragment of(Derivation derivation, String what) {
    return new Fragment(values.converted(derivation, what), joinsOf(derivation.value()));
  }

  public Fragment of(UserSql predicate) {
    return new Fragment(values.user(predicate), joinsOf(new Value.Expression(predicate)));
  }

  public Fragment of(Aggregation aggregation, String metric) {
    Stream<Value> read =
        Stream.concat(
            Stream.ofNullable(aggregation.operand()).map(Derivation::value),
            aggregation.userSql().map(Value.Expression::new));
    return new Fragment(
        new Aggregating(values).of(aggregation, metric),
        read.flatMap(value -> joinsOf(value).stream()).distinct().toList());
  }

  /** What each row gives to a sum or a count. */
  public Optional<Fragment> term(Aggregation aggregation, String metric) {
    boolean hasOne =
        aggregation.method() != Aggregation.Method.CUSTOM
            && aggregation.method() != Aggregation.Method.AVERAGE;
    return hasOne
        ? Optional.of(
            new Fragment(
                new Aggregating(values).term(aggregation, metric), of(aggregation, metric).joins()))
        : Optional.empty();
  }

  private List<String> joinsOf(Value value) {
    if (value instanceof Value.Read read) {
      return IntStream.rangeClosed(1, read.via().size())
          .mapToObj(steps -> aliasOf(read.via().subList(0, steps)))
          .toList();
    }
    if (value instanceof Value.Expression expression) {
      return expression.sql().uses().stream()
          .flatMap(use -> joinsOf(use.derivation().value()).stream())
          .distinct()
          .toList();
    }
    return joinsOf(((Value.JsonField) value).document());
  }

  private String aliasOf(List<String> via) {
    return requireNonNull(values.aliases().get(via));
  }
}
