package dev.grainline.processor.sync;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The markers that git leaves in a file that it could not merge. */
public final class MergeConflict {
  private static final Pattern OPENING = Pattern.compile("^<{7}", Pattern.MULTILINE);

  private enum Section {
    BOTH,
    OURS,
    BASE,
    THEIRS
  }

  private MergeConflict() {}

  public static boolean isIn(String text) {
    return text.contains("<<<<<<<") && OPENING.matcher(text).find();
  }

  /** The text with every conflict settled for our side, and for theirs. */
  public static List<String> sides(String text) {
    return List.of(side(text, Section.OURS), side(text, Section.THEIRS));
  }

  /** The same for files by path; without any conflict, only the files as they are. */
  public static List<SortedMap<String, String>> sides(SortedMap<String, String> files) {
    if (files.values().stream().noneMatch(MergeConflict::isIn)) {
      return List.of(files);
    }
    return Stream.of(Section.OURS, Section.THEIRS).map(kept -> side(files, kept)).toList();
  }

  private static SortedMap<String, String> side(SortedMap<String, String> files, Section kept) {
    SortedMap<String, String> settled = new TreeMap<>(files);
    settled.replaceAll((path, text) -> isIn(text) ? side(text, kept) : text);
    return settled;
  }

  private static String side(String text, Section kept) {
    StringBuilder side = new StringBuilder();
    Section section = Section.BOTH;
    for (String line : text.lines().toList()) {
      if (line.startsWith("<<<<<<<")) {
        section = Section.OURS;
      } else if (line.startsWith("|||||||")) {
        section = Section.BASE;
      } else if (line.startsWith("=======")) {
        section = Section.THEIRS;
      } else if (line.startsWith(">>>>>>>")) {
        section = Section.BOTH;
      } else if (section == Section.BOTH || section == kept) {
        side.append(line).append('\n');
      }
    }
    return side.toString();
  }
}
