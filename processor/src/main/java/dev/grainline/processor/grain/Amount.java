package dev.grainline.processor.grain;

import static java.util.stream.Collectors.toSet;

import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.Repetition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a value adds up. An operation that is not listed here keeps the worst of its inputs.
 *
 * @param homes none for a constant; it repeats if any of them does
 * @param certain false if it may add up, whatever its additivity says
 */
public record Amount(List<Home> homes, Additivity additivity, boolean certain) {
  public static final Amount CONSTANT = new Amount(List.of(), Additivity.QUANTITY, true);

  /** Products of sums multiply their homes. */
  private static final int MOST_HOMES = 12;

  public Amount {
    homes = worstOf(homes);
  }

  public static Amount at(Set<Integer> ids, String livesAt, Additivity additivity) {
    return new Amount(List.of(new Home(ids, livesAt, Repetition.COPY)), additivity, true);
  }

  /** A new thing that is made of all the parts, such as a pair, a label or a time between two. */
  public static Amount joint(List<Amount> parts) {
    List<Amount> varying = varying(parts);
    return varying.size() == 1
        ? varying.get(0)
        : varying.stream().reduce(CONSTANT, (all, part) -> all.withHomes(cross(all, part)));
  }

  /** Holds each of the parts as it is, as a sum of terms does. */
  public static Amount sum(List<Amount> terms) {
    Amount worst =
        terms.stream()
            .filter(term -> !term.additivity.addsUp())
            .min(Comparator.comparing(term -> !term.certain))
            .orElseGet(() -> CONSTANT.as(plainest(terms)));
    return worst.withHomes(terms.stream().flatMap(term -> term.homes.stream()).toList());
  }

  /** For an operation of which nothing better is known: it may be any of its inputs. */
  public static Amount anyOf(List<Amount> inputs) {
    List<Amount> varying = varying(inputs);
    if (varying.size() <= 1) {
      return joint(varying);
    }
    Amount any = sum(varying);
    boolean certain =
        varying.stream().allMatch(input -> !input.additivity.addsUp() && input.certain);
    return new Amount(joint(varying).homes, any.additivity, certain || any.additivity.addsUp())
        .alsoAt(any.doubted().homes);
  }

  /** A quantity weighs the other factor, which then lives at the grain of both. A flag does not. */
  public static Amount product(Amount left, Amount right) {
    if (left.isConstant() || right.isConstant()) {
      return joint(List.of(left, right));
    }
    boolean weighed = left.weighs(right) || right.weighs(left);
    Amount any = anyOf(List.of(left, right));
    Additivity additivity = weighed ? Additivity.QUANTITY : any.additivity;
    return new Amount(cross(left, right), additivity, additivity.addsUp())
        .alsoAt(left.chosenBy(right))
        .alsoAt(right.chosenBy(left));
  }

  private boolean weighs(Amount other) {
    return additivity.addsUp() && additivity != Additivity.FLAG && other.additivity.isPerUnit();
  }

  private List<Home> chosenBy(Amount factor) {
    return factor.additivity == Additivity.FLAG && additivity != Additivity.FLAG
        ? doubted().homes
        : List.of();
  }

  public boolean isConstant() {
    return homes.isEmpty();
  }

  public Amount as(Additivity other) {
    return new Amount(homes, other, true);
  }

  public Amount withHomes(List<Home> others) {
    return new Amount(others, additivity, certain);
  }

  public Amount alsoAt(List<Home> more) {
    return withHomes(Stream.concat(homes.stream(), more.stream()).toList());
  }

  /** After an operation that may or may not pass the value on as it is. */
  public Amount doubted() {
    return new Amount(homes.stream().map(Home::doubted).toList(), additivity, additivity.addsUp());
  }

  /** All that tells the value's copies apart from other values. */
  public Set<Integer> identity() {
    return homes.stream()
        .filter(home -> home.how() == Repetition.COPY)
        .flatMap(home -> home.ids().stream())
        .collect(toSet());
  }

  private static Additivity plainest(List<Amount> amounts) {
    return varying(amounts).stream()
        .map(Amount::additivity)
        .min(Comparator.naturalOrder())
        .orElse(Additivity.QUANTITY);
  }

  private static List<Amount> varying(List<Amount> amounts) {
    return amounts.stream().filter(amount -> !amount.isConstant()).toList();
  }

  private static List<Home> cross(Amount left, Amount right) {
    return left.isConstant()
        ? right.homes
        : Stream.concat(
                left.homes.stream().flatMap(ours -> right.homes.stream().map(ours::and)),
                // A balance times a rate of its day is a balance still.
                Stream.concat(left.homes.stream(), right.homes.stream())
                    .filter(home -> home.how() == Repetition.BALANCE))
            .toList();
  }

  private static List<Home> worstOf(List<Home> homes) {
    if (homes.size() < 2) {
      return homes;
    }
    List<Home> worst = new ArrayList<>();
    for (Home home : homes) {
      if (worst.stream().noneMatch(kept -> kept.covers(home))) {
        worst.removeIf(home::covers);
        worst.add(home);
      }
    }
    return worst.size() > MOST_HOMES
        ? List.of(new Home(Set.of(), worst.get(0).livesAt(), Repetition.POSSIBLE_COPY))
        : List.copyOf(worst);
  }
}
