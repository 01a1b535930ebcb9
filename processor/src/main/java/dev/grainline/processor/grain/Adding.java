package dev.grainline.processor.grain;

import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Judges an aggregate of a value over groups of rows, however it was written. */
public record Adding(Rows rows, Set<Integer> group) {
  /** The gravest first; none if the aggregate is known to be safe. */
  public List<Objection> objections(Fold fold, Datum value) {
    Amount amount = value.amount();
    boolean uniform = !amount.isConstant() && rows.determines(group, Set.of(value.id()));
    // What an earlier step may have lost or counted twice is in the sum of a single row too.
    boolean harmless = isOneRow() && (amount.additivity().addsUp() || amount.certain());
    if (fold == Fold.IGNORING
        || harmless
        || (uniform && (fold == Fold.AVERAGE || fold == Fold.DISTINCT))) {
      return List.of();
    }
    boolean countsRows = amount.isConstant() || amount.additivity() == Additivity.FLAG;
    List<Objection> found = new ArrayList<>();
    List<Home> homes = countsRows ? amount.alsoAt(rows.strata().counted).homes() : amount.homes();
    // DISTINCT merges different things whether or not there are copies.
    for (Home home : fold == Fold.DISTINCT ? amount.homes() : rows.repeated(homes, group)) {
      ofRepeat(home, fold, value, countsRows).ifPresent(found::add);
    }
    if (!rows.mixedLevels(group).isEmpty()) {
      found.add(new Objection(Objection.Ground.SUBTOTALS, ""));
    }
    Additivity additivity = amount.additivity();
    if (fold == Fold.SUM && !additivity.addsUp()) {
      found.add(
          new Objection(
              amount.certain()
                  ? Objection.Ground.NON_ADDITIVE
                  : Objection.Ground.POSSIBLY_NON_ADDITIVE,
              additivity.words()));
    } else if (fold == Fold.DISTINCT && additivity == Additivity.MERGED) {
      found.add(new Objection(Objection.Ground.POSSIBLY_NON_ADDITIVE, additivity.words()));
    } else if (fold == Fold.AVERAGE && additivity.hidesItsWeight()) {
      found.add(new Objection(Objection.Ground.UNWEIGHTED, additivity.words()));
    }
    if (found.stream().anyMatch(objection -> objection.ground() == Objection.Ground.REPEATED)) {
      found.removeIf(objection -> objection.ground() != Objection.Ground.REPEATED);
    }
    return found.stream().sorted(Comparator.comparing(Objection::ground)).toList();
  }

  /** A sum holds the things of its terms, and another group's sum may hold them too. */
  public Amount total(Datum term) {
    Amount amount = term.amount();
    Amount own = Amount.at(Set.of(rows.row()), "group", Additivity.TOTAL);
    if (isOneRow() && !amount.additivity().addsUp()) {
      own = new Amount(own.homes(), amount.additivity(), false);
    }
    List<Home> homes =
        amount.isConstant() || amount.additivity() == Additivity.FLAG
            ? amount.alsoAt(rows.strata().counted).homes()
            : amount.homes();
    // What repeats within a group is reported there, once.
    return own.alsoAt(
        homes.stream()
            .filter(home -> rows.repeated(List.of(home), group).isEmpty())
            .map(Home::doubted)
            .toList());
  }

  /** Each different value is a thing, which several groups can hold. */
  public Home differentValues(Datum value, Repetition how) {
    Set<Integer> ids = Set.of(value.id());
    Set<Integer> row = Set.of(rows.row());
    // A filter can tie the value to one group, as that of the current version does.
    return new Home(rows.determines(ids, row) ? row : ids, "different value", how);
  }

  private boolean isOneRow() {
    return rows.determines(group, Set.of(rows.row()));
  }

  private Optional<Objection> ofRepeat(Home home, Fold fold, Datum value, boolean countsRows) {
    if (fold == Fold.DISTINCT) {
      return home.how() == Repetition.DISTINCT_COUNT
              || home.how() == Repetition.BALANCE
              || rows.determines(Sets.union(group, Set.of(value.id())), home.ids())
          ? Optional.empty()
          : Optional.of(new Objection(Objection.Ground.DISTINCT_AS_CURE, home.livesAt()));
    }
    Objection.Ground ground =
        switch (home.how()) {
          case COPY -> Objection.Ground.REPEATED;
          case DISTINCT_COUNT, RUNNING_TOTAL -> Objection.Ground.NON_ADDITIVE;
          case BALANCE -> Objection.Ground.BALANCE;
          case VERSION -> Objection.Ground.VERSIONS;
          case POSSIBLE_COPY -> Objection.Ground.POSSIBLY_REPEATED;
        };
    boolean isLabel = fold == Fold.TALLY && !value.family().mayBeNumber();
    boolean matters =
        switch (home.how()) {
          case COPY -> true;
          case DISTINCT_COUNT, RUNNING_TOTAL -> fold == Fold.SUM;
          case VERSION -> !((countsRows || isLabel) && asksForVersions(home));
          case BALANCE -> fold == Fold.SUM && !countsRows;
          // A label that is made of several values is a new thing.
          case POSSIBLE_COPY -> !isLabel;
        };
    String about =
        switch (home.how()) {
          case DISTINCT_COUNT -> "a distinct count";
          case RUNNING_TOTAL -> Additivity.RUNNING_TOTAL.words();
          default -> home.livesAt();
        };
    return Optional.of(new Objection(ground, about)).filter(objection -> matters);
  }

  /** To count the rows of each key, or of each time of change, is to count versions on purpose. */
  private boolean asksForVersions(Home home) {
    return rows.determines(group, home.ids())
        || rows.strata().histories.stream()
            .anyMatch(
                history ->
                    !Collections.disjoint(group, Sets.union(history.starts(), history.ends())));
  }
}
