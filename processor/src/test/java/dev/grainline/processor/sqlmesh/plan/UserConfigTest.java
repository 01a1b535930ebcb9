package dev.grainline.processor.sqlmesh.plan;

import static com.google.common.truth.Truth.assertThat;

import dev.grainline.Dialect;
import dev.grainline.processor.format.Released;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UserConfigTest {
  @ParameterizedTest
  @EnumSource(Dialect.class)
  void readsTheStarterThatWasReleased(Dialect dialect) {
    UserConfig config = new UserConfig(new Released("tables", dialect).files().get("config.yaml"));

    assertThat(config.project()).hasValue("test");
    assertThat(config.modelDefault("dialect")).hasValue(dialect.name().toLowerCase(Locale.ROOT));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{project: shop, model_defaults: {cron: '0 6,18 * * *'}}",
        "---\nproject:\n  shop\nmodel_defaults:\n  cron: >-\n    0 6,18 * * *\n",
        "variables: &usual\n  cron: 0 6,18 * * *\nmodel_defaults:\n  <<: *usual\nproject: shop\n",
        "variables:\n"
            + "  a: &name shop\n"
            + "  b: {{ env_var('B', 'x: y') | tojson }}\n"
            + "project: *name\n"
            + "model_defaults: {cron: '0 6,18 * * *'}",
        "{# project: x\n"
            + "#}\n"
            + "{% if env_var('A') %}\n"
            + "project: shop\n"
            + "{% else %}\n"
            + "project: b\n"
            + "{% endif %}\n"
            + "model_defaults:\n"
            + "  cron: 0 6,18 * * *",
        "project: shop\n"
            + "gateways:\n"
            + "  a: 1\n"
            + "  {{ env_var('MORE') }}\n"
            + "model_defaults:\n"
            + "  cron: 0 6,18 * * *"
      })
  void readsAnyStyleOfYamlAroundJinja(String text) {
    UserConfig config = new UserConfig(text);

    assertThat(config.project()).hasValue("shop");
    assertThat(config.modelDefault("cron")).hasValue("0 6,18 * * *");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{{ env_var('P') }}",
        "\"shop_{{ env_var(\"P\") }}\"",
        "{% if a %}b{% else %}c{% endif %}"
      })
  void onlySqlmeshKnowsWhatJinjaGives(String name) {
    UserConfig config = new UserConfig("project: " + name);

    assertThat(config.namesProject()).isTrue();
    assertThat(config.project()).isEmpty();
  }

  @Test
  void whatIsNoYamlNamesNothing() {
    for (String text :
        List.of("", "project:", "project: [", "project: *a", "\0", "[".repeat(20_000))) {
      assertThat(new UserConfig(text).namesProject()).isFalse();
    }
  }
}
