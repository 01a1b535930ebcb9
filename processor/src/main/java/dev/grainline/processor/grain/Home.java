package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Repetition;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What identifies each thing that a value holds or counts. The thing is in several rows unless this
 * determines the row.
 *
 * @param ids those that are the same wherever one such thing occurs
 * @param livesAt the rows that have one such thing each, in words
 */
public record Home(Set<Integer> ids, String livesAt, Repetition how) {

  public Home with(Collection<Integer> more) {
    return new Home(Stream.concat(ids.stream(), more.stream()).collect(toSet()), livesAt, how);
  }

  /** After an operation that may or may not pass the value on as it is. */
  public Home doubted() {
    return how != Repetition.VERSION && how != Repetition.BALANCE
        ? new Home(ids, livesAt, Repetition.POSSIBLE_COPY)
        : this;
  }

  /** For something that is made of one thing of each. */
  Home and(Home other) {
    Home named = how != Repetition.COPY || other.how == Repetition.COPY ? this : other;
    return named.with(ids).with(other.ids);
  }

  /** Whether this one repeats, and at least as gravely, wherever the other does. */
  boolean covers(Home other) {
    return (how == other.how || (how == Repetition.COPY && other.how == Repetition.POSSIBLE_COPY))
        && other.ids.containsAll(ids);
  }
}
