package dev.grainline.processor.grain;

import dev.grainline.processor.model.Clash;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unit of a value.
 *
 * @param name empty if it has none; if it varies, the name of what holds it
 * @param holder the id of the value that has it for each row, or -1
 * @param scaled whether a factor may have converted the value, so that its component may state
 *     another
 */
public record Denomination(String name, int holder, boolean scaled, @Nullable Clash clash) {
  public static final Denomination NONE = fixed("");

  public static Denomination fixed(String name) {
    return new Denomination(name, -1, false, null);
  }

  public static Denomination heldBy(String name, int holder) {
    return new Denomination(name, holder, false, null);
  }

  public boolean isNone() {
    return name.isEmpty();
  }

  public boolean varies() {
    return holder >= 0;
  }

  public String words() {
    return varies() ? "the unit in \"" + name + "\"" : name;
  }

  public Denomination asScaled() {
    return isNone() ? this : new Denomination(name, holder, true, clash);
  }

  public Denomination with(@Nullable Clash other) {
    return new Denomination(name, holder, scaled, other);
  }

  /** A filter may have left one unit. */
  public Denomination in(Rows rows) {
    return varies()
        ? rows.strata()
            .constant(holder)
            .map(only -> new Denomination(only, -1, scaled, clash))
            .orElse(this)
        : this;
  }

  /** That of an aggregate over each group. */
  public Denomination over(Rows rows, Set<Integer> group) {
    return !varies() || clash != null || rows.determines(group, Set.of(holder))
        ? in(rows)
        : with(
            new Clash(
                Clash.Meeting.GROUPED,
                "One aggregate takes in rows of several units, since its group does not fix \""
                    + name
                    + "\"."));
  }

  /** That of values which meet. One without a unit goes with any. */
  public static Denomination common(Rows rows, List<Denomination> all, Clash.Meeting meeting) {
    return all.stream()
        .filter(unit -> !unit.isNone())
        .map(unit -> unit.in(rows))
        .reduce((one, other) -> one.meet(other, one.agrees(other, rows), meeting))
        .orElse(NONE);
  }

  /**
   * That of a product or a quotient. Of two fixed units, only the user can name it.
   *
   * @param byCount whether the side without a unit counts things, and so converts nothing
   */
  public Denomination times(Denomination other, boolean divides, boolean byCount, Rows rows) {
    if (isNone() || other.isNone()) {
      Denomination unit = isNone() ? other : this;
      return isNone() && divides && unit.clash == null ? NONE : byCount ? unit : unit.asScaled();
    }
    boolean cancels = divides && agrees(other, rows);
    return Stream.of(this, other)
        .filter(unit -> unit.clash != null)
        .findFirst()
        .or(
            () ->
                Stream.of(this, other)
                    .filter(unit -> unit.varies() && !cancels)
                    .findFirst()
                    .map(Denomination::asScaled))
        .orElse(NONE);
  }

  /** A clash is excused by a factor only if that stands on the side of the clash. */
  Denomination meet(Denomination other, boolean agree, Clash.Meeting meeting) {
    Clash fresh =
        agree
            ? null
            : new Clash(
                meeting,
                "Amounts in "
                    + words()
                    + " and in "
                    + other.words()
                    + (meeting == Clash.Meeting.ADDED
                        ? " are added or compared."
                        : " come into one column."));
    Denomination worst =
        Stream.of(this, other)
            .filter(unit -> unit.clash != null && !unit.scaled)
            .findFirst()
            .orElse(null);
    if (worst != null && (fresh == null || scaled || other.scaled)) {
      return worst;
    }
    Denomination kept = other.varies() && !varies() ? other : this;
    return new Denomination(
        kept.name,
        kept.holder,
        scaled || other.scaled,
        fresh != null ? fresh : clash != null ? clash : other.clash);
  }

  public boolean agrees(Denomination other, Rows rows) {
    if (varies() && other.varies()) {
      return rows.determines(Set.of(holder), Set.of(other.holder))
          && rows.determines(Set.of(other.holder), Set.of(holder));
    }
    return !varies() && !other.varies() && name.equals(other.name);
  }
}
