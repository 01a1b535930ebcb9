package dev.grainline.processor.literal;

/**
 * What a part of a regular expression can match, as far as its anchors care. Java's {@code $} also
 * holds before a last line break, and the engines' only at the very end.
 *
 * @param empty whether it can match nothing
 * @param breaks whether it can match line breaks alone
 * @param ends whether a match can end at a {@code $}
 * @param overruns whether a match can end in line breaks that follow a {@code $}
 * @param starts whether it holds a {@code ^}
 * @param count the greatest product of nested counts
 */
record Reach(
    boolean empty, boolean breaks, boolean ends, boolean overruns, boolean starts, long count) {
  static final Reach NOTHING = new Reach(true, false, false, false, false, 1);
  static final Reach START = new Reach(true, false, false, false, true, 1);
  static final Reach LINE_END = new Reach(true, false, true, false, false, 1);

  static Reach ofCharacter(boolean canBeBreak) {
    return new Reach(false, canBeBreak, false, false, false, 1);
  }

  Reach then(Reach next) {
    boolean blank = next.empty || next.breaks;
    return new Reach(
        empty && next.empty,
        (breaks && blank) || (empty && next.breaks),
        next.ends || (ends && next.empty),
        next.overruns || (overruns && blank) || (ends && next.breaks),
        starts || next.starts,
        Math.max(count, next.count));
  }

  Reach or(Reach other) {
    return new Reach(
        empty || other.empty,
        breaks || other.breaks,
        ends || other.ends,
        overruns || other.overruns,
        starts || other.starts,
        Math.max(count, other.count));
  }

  Reach repeated(boolean optional, boolean loops, long times) {
    return new Reach(
        empty || optional,
        breaks,
        ends,
        overruns || (loops && ends && breaks),
        starts,
        count * times);
  }
}
