package dev.grainline.processor.laws;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A way to write numbers. It reads a text by writing it again, and so shares nothing with the
 * regular expressions of the product.
 *
 * @param group the mark between groups; empty for none
 * @param inner the digits of each group but the last
 * @param minus the negative form, around {@code N}; empty for a leading minus
 */
public record NumberStyle(
    String prefix,
    String group,
    int inner,
    String point,
    int decimals,
    String suffix,
    String minus) {
  private static final List<String> MARKS =
      List.of(",.", ".,", " ,", " .", "\u00A0,", "\u202F,", "'.", "\u2019,", ".", ",");
  private static final List<String> AFFIXES =
      List.of("N", "N", "N", "$N", "N \u20AC", "Rs.N", "CHF N", "N kr.", "\u20B9N");

  public static NumberStyle draw(Random random, int decimals) {
    String marks = pick(random, MARKS);
    String group = marks.substring(0, marks.length() - 1);
    String[] affixes = (group.isEmpty() ? "N" : pick(random, AFFIXES)).split("N", -1);
    return new NumberStyle(
        affixes[0],
        group,
        random.nextInt(4) == 0 ? 2 : 3,
        marks.substring(group.length()),
        decimals,
        affixes[1],
        pick(random, List.of("", "", "(N)", "N-", "N CR")));
  }

  static <T> T pick(Random random, List<T> options) {
    return options.get(random.nextInt(options.size()));
  }

  public String pattern() {
    String digits =
        grouped("#####0") + (decimals == 0 ? "" : point + "0" + "#".repeat(decimals - 1));
    String positive = prefix + digits + suffix;
    return minus.isEmpty() ? positive : positive + ";" + minus.replace("N", positive);
  }

  public String write(BigDecimal value, boolean inGroups) {
    String[] parts = value.abs().toPlainString().split("\\.", -1);
    String text =
        prefix
            + (inGroups ? grouped(parts[0]) : parts[0])
            + (parts.length > 1 ? point + parts[1] : "")
            + suffix;
    return value.signum() >= 0 ? text : minus.isEmpty() ? "-" + text : minus.replace("N", text);
  }

  private String grouped(String digits) {
    StringBuilder text = new StringBuilder(digits);
    for (int at = digits.length() - 3; at > 0; at -= inner) {
      text.insert(at, group);
    }
    return text.toString();
  }

  /** Empty for a bad value. */
  Optional<BigDecimal> read(String written) {
    String text = alike(written);
    String signless = prefix + "N" + suffix;
    List<String> positive =
        minus.isEmpty()
            ? List.of(signless, "+" + signless, prefix + "+N" + suffix)
            : List.of(signless);
    List<String> negative =
        minus.isEmpty()
            ? List.of("-" + signless, prefix + "-N" + suffix)
            : List.of(minus.replace("N", signless));
    int[] places =
        IntStream.range(0, text.length()).filter(at -> isDigit(text.charAt(at))).toArray();
    if (places.length == 0) {
      return Optional.empty();
    }
    int end = places[places.length - 1] + 1;
    String shape = text.substring(0, places[0]) + "N" + text.substring(end);
    Optional<BigDecimal> number = digits(text.substring(places[0], end));
    if (positive.stream().anyMatch(form -> fits(shape, form))) {
      return number;
    }
    return negative.stream().anyMatch(form -> fits(shape, form))
        ? number.map(BigDecimal::negate)
        : Optional.empty();
  }

  private Optional<BigDecimal> digits(String text) {
    int mark = text.indexOf(point);
    String whole = mark < 0 ? text : text.substring(0, mark);
    String fraction = mark < 0 ? "" : text.substring(mark + 1);
    String bare = whole.replace(alike(group), "");
    boolean sound =
        (bare + fraction).chars().allMatch(NumberStyle::isDigit)
            && fraction.length() <= decimals
            && (whole.equals(bare)
                || (whole.equals(alike(grouped(bare))) && !bare.startsWith("0")));
    return sound ? Optional.of(new BigDecimal(bare + "." + fraction)) : Optional.empty();
  }

  /** A space in the form stands for any number of them. */
  private static boolean fits(String shape, String form) {
    String rest = shape;
    for (char wanted : form.toCharArray()) {
      if (wanted == ' ') {
        rest = rest.stripLeading();
      } else if (rest.indexOf(wanted) == 0) {
        rest = rest.substring(1);
      } else {
        return false;
      }
    }
    return rest.isEmpty();
  }

  private static boolean isDigit(int letter) {
    return letter >= '0' && letter <= '9';
  }

  private static String alike(String text) {
    return text.replace('\u00A0', ' ')
        .replace('\u202F', ' ')
        .replace('\u2019', '\'')
        .replace('\u2212', '-');
  }
}
