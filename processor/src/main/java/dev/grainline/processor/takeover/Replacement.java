package dev.grainline.processor.takeover;

import dev.grainline.processor.format.Fingerprint;
import dev.grainline.processor.project.Commands;
import dev.grainline.processor.sync.Refusal;
import dev.grainline.processor.sync.SavedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Puts the generated files in place of those that the records replace. */
record Replacement(Path folder, SurveyedProject project, Drafting.Drafted drafted) {
  /** SQLMesh does not look there. */
  static final String REPLACED = "replaced";

  /** By their paths in the project. */
  Set<String> files() throws IOException {
    Set<String> files = new TreeSet<>();
    Set<String> copied = new HashSet<>();
    Set<String> needed = new HashSet<>(project.sharedAudits());
    for (Candidate candidate : drafted.candidates()) {
      (candidate.isTaken() ? copied : needed).addAll(candidate.model.audits());
      if (candidate.isTaken()) {
        files.add(candidate.model.file());
        Stream.ofNullable(candidate.model.gate()).forEach(files::add);
      }
    }
    copied.removeAll(needed);
    project
        .auditFiles()
        .forEach(
            (file, audits) -> {
              if (file.startsWith("audits/") && copied.containsAll(audits)) {
                files.add(file);
              }
            });
    // Grainline's own macros, from a time when the project had records.
    for (String file : drafted.output().files().keySet()) {
      Path path = folder.resolve(file);
      if (file.startsWith("macros/")
          && Files.isRegularFile(path)
          && !Fingerprint.isStamped(SavedText.read(path))) {
        files.add(file);
      }
    }
    return files;
  }

  /** Changes nothing if it refuses. */
  void carryOut() throws IOException, Refusal {
    Set<String> files = files();
    Path replaced = folder.resolve(REPLACED);
    for (String file : files) {
      if (Files.exists(replaced.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
        throw new Refusal(
            "%s exists, and would be overwritten. Move it away. Nothing was changed."
                .formatted(replaced.resolve(file)));
      }
    }
    List<String> moved = new ArrayList<>();
    boolean written = false;
    try {
      for (String file : files) {
        Files.createDirectories(replaced.resolve(file).getParent());
        Files.move(folder.resolve(file), replaced.resolve(file));
        moved.add(file);
      }
      Commands.install(drafted.output(), folder, false, List.of());
      written = true;
    } finally {
      for (String file : written ? List.<String>of() : moved) {
        Files.move(replaced.resolve(file), folder.resolve(file));
      }
    }
    // SQLMesh's cache of the deployed models spells the type of a history's validity columns in a
    // way that looks like a destructive change. Its state, from which it fills the cache, does not.
    Path cached = folder.resolve(project.cache()).resolve("snapshot");
    if (Files.isDirectory(cached)) {
      Surveyor.deleteTree(cached);
    }
  }
}
