package dev.grainline.processor.fuzz;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Hands out the names of one record: keywords, Grainline's own aliases, and worse. */
final class Names {
  /** Fit for components and tables alike. */
  static final List<String> WORDS =
      List.of(
          ("order user select from group end table values key day year value row rank date time"
                  + " interval index left all desc limit offset filter window over range array map"
                  + " text json uuid count comment model kind name grain audits checked converted"
                  + " cleaned ranked judged united staged offered target query found rows other"
                  + " history source latest joined seed file t s x id amount")
              .split(" "));

  private static final List<String> ONLY_COMPONENTS =
      List.of("currentUser", "currentDate", "startDs", "thisModel", "naïve", "größe", "a$b");
  private static final List<String> ONLY_COLUMNS =
      List.of(
          "my col", "it's", "a.b", "1st", "a%s", "a?", "a:x", "a-b", "*/", "名前", "{x}", "{}",
          "null", "true", "a,b", "(a)", "a#", "a$1", "a\"b", "a\\b");

  private final Dice dice;
  private final boolean tame;
  private final Set<String> taken = new HashSet<>();

  /**
   * @param tame whether to keep to names that history and files can hold
   */
  Names(Dice dice, boolean tame) {
    this.dice = dice;
    this.tame = tame;
  }

  boolean take(String name) {
    return taken.add(name);
  }

  String word() {
    String word = dice.pick(WORDS);
    return (tame && word.matches("select|from")) || !take(word) ? word() : word;
  }

  Column column(Type type) {
    String path = !tame && dice.oneIn(8) ? dice.pick(ONLY_COMPONENTS) : word();
    String name =
        !tame && dice.oneIn(8)
            ? dice.pick(ONLY_COLUMNS)
            : path.replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);
    boolean free = (WORDS.contains(path) || take(path)) && (name.equals(path) || take(name));
    return free ? new Column(path, name, type) : column(type);
  }
}
