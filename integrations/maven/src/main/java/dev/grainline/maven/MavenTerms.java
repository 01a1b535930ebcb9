package dev.grainline.maven;

/** A way out names commands and flags; here they become goals and properties. */
final class MavenTerms {
  private MavenTerms() {}

  static String of(String message) {
    return message
        .replaceAll("`grainline (write|check|explain|docs)\\b", "`mvn grainline:$1")
        .replace(" --force", " -Dgrainline.force")
        .replaceFirst(" --allow-history-loss ", " -Dgrainline.allowHistoryLoss=")
        .replace(" --allow-history-loss ", ",")
        .replace("another folder with --to", "another folder with -Dgrainline.catalog")
        .replace(" --to ", " -Dgrainline.folder ")
        .replace(" --classpath", " the module's class path");
  }
}
