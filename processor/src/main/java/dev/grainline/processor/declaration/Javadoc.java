package dev.grainline.processor.declaration;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A record's comment as plain text on one line, which is the same on every JDK.
 *
 * @param parameters the text of each {@code @param}, by name
 */
public record Javadoc(String description, Map<String, String> parameters) {
  public static final Javadoc NONE = new Javadoc("", Map.of());

  private static final Pattern PARAMETER = Pattern.compile("(?s)@param\\s+(\\S+)(.*)");
  private static final Pattern INLINE_TAG = Pattern.compile("\\{@(\\w+)\\s?");

  /** The target, whose parameters may have spaces between them, and the label. */
  private static final Pattern LINK = Pattern.compile("(?s)([^\\s(]*+(?:\\([^)]*+\\))?)\\s*+(.*)");

  private static final Pattern BLOCK_HTML =
      Pattern.compile("(?i)</?(p|br|ul|ol|li|pre|h[1-6])\\s*/?>");
  private static final Pattern INLINE_HTML =
      Pattern.compile("(?i)</?(a|b|i|em|strong|code|tt)(\\s+\\w+=[^<>]*)?>");
  private static final Pattern ENTITY =
      Pattern.compile(
          "&(?:(lt|gt|amp|quot|apos|nbsp)|#([1-9][0-9]{1,4})|#[xX]([0-9a-fA-F]{2,5}));");

  public static Javadoc parse(String comment) {
    List<String> blocks = blocks(comment);
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String block : blocks.subList(1, blocks.size())) {
      Matcher parameter = PARAMETER.matcher(block.strip());
      if (parameter.matches()) {
        parameters.put(parameter.group(1), plain(parameter.group(2)));
      }
    }
    return new Javadoc(plain(blocks.get(0)), parameters);
  }

  public String of(String component) {
    return parameters.getOrDefault(component, "");
  }

  /** The description, then each block tag. A line inside an inline tag opens no block. */
  private static List<String> blocks(String comment) {
    List<String> blocks = new ArrayList<>();
    StringBuilder block = new StringBuilder();
    for (String line : comment.lines().toList()) {
      int tag = block.lastIndexOf("{@");
      if (line.strip().startsWith("@") && (tag < 0 || closingBrace(block, tag) >= 0)) {
        blocks.add(block.toString());
        block.setLength(0);
      }
      block.append(line).append('\n');
    }
    blocks.add(block.toString());
    return blocks;
  }

  private static String plain(String markup) {
    StringBuilder text = new StringBuilder();
    Matcher tag = INLINE_TAG.matcher(markup);
    int from = 0;
    while (tag.find(from)) {
      int close = closingBrace(markup, tag.start());
      if (close < 0) {
        break;
      }
      String body = markup.substring(tag.end(), close);
      text.append(withoutHtml(markup.substring(from, tag.start())));
      text.append(tag.group(1).startsWith("link") ? linkText(body) : body);
      from = close + 1;
    }
    text.append(withoutHtml(markup.substring(from)));
    return text.toString().replaceAll("[\\s\\p{Cntrl}]+", " ").strip();
  }

  private static String linkText(String body) {
    MatchResult link = LINK.matcher(body.strip()).results().findFirst().orElseThrow();
    return link.group(2).isEmpty()
        ? link.group(1).replaceFirst("^#", "").replace('#', '.')
        : link.group(2);
  }

  private static int closingBrace(CharSequence text, int open) {
    int depth = 0;
    for (int i = open; i < text.length(); i++) {
      if (text.charAt(i) == '{') {
        depth++;
      } else if (text.charAt(i) == '}' && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  private static String withoutHtml(String html) {
    String text = INLINE_HTML.matcher(BLOCK_HTML.matcher(html).replaceAll(" ")).replaceAll("");
    return ENTITY.matcher(text).replaceAll(entity -> Matcher.quoteReplacement(decode(entity)));
  }

  private static String decode(MatchResult entity) {
    if (entity.group(1) == null) {
      return Character.toString(
          entity.group(2) != null
              ? Integer.parseInt(entity.group(2))
              : Integer.parseInt(entity.group(3), 16));
    }
    return switch (entity.group(1)) {
      case "lt" -> "<";
      case "gt" -> ">";
      case "amp" -> "&";
      case "quot" -> "\"";
      case "apos" -> "'";
      default -> " ";
    };
  }
}
