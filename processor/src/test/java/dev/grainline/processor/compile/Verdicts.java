package dev.grainline.processor.compile;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compiles many records at once, and tells which tags each was given. */
public final class Verdicts {
  private static final Pattern SUBJECT = Pattern.compile("^\\[([a-z-]+)] (\\w+)");

  private Verdicts() {}

  /** By the simple name of the record. */
  public static Map<String, List<String>> of(Sample.Result result) {
    Map<String, List<String>> tags = new HashMap<>();
    for (String message : result.messages()) {
      Matcher subject = SUBJECT.matcher(message);
      assertWithMessage(message).that(subject.find() && !message.startsWith("[internal")).isTrue();
      tags.computeIfAbsent(subject.group(2), record -> new ArrayList<>()).add(subject.group(1));
    }
    return tags;
  }
}
