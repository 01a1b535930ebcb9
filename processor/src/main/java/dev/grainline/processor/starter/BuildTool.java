package dev.grainline.processor.starter;

/** What builds a new project. */
public enum BuildTool {
  MAVEN,
  GRADLE;

  /** The command that tests the models and brings the checked-in folder up to date. */
  public String testAndWrite() {
    return switch (this) {
      case MAVEN -> "mvn test grainline:write";
      case GRADLE -> "gradle test writeSqlmesh";
    };
  }
}
