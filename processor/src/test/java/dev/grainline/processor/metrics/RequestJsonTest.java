package dev.grainline.processor.metrics;

import static com.google.common.truth.Truth.assertThat;
import static dev.grainline.processor.metrics.Requests.PLANNER;
import static dev.grainline.processor.metrics.Requests.REVENUE;
import static dev.grainline.processor.metrics.Requests.refused;
import static dev.grainline.runtime.MetricRequestException.Reason.MALFORMED;
import static dev.grainline.runtime.MetricRequestException.Reason.POLICY;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.grainline.runtime.Filter;
import dev.grainline.runtime.MetricPlan;
import dev.grainline.runtime.MetricRequest;
import dev.grainline.runtime.MetricRequestException;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests as a client sends them. */
class RequestJsonTest {
  @Test
  void aClientsPathDoesNotTurnThePolicyToOtherRows() {
    Filter own = Filter.is("payer.id", "c1");
    MetricRequest turned =
        MetricRequest.fromJson(
            """
            {"metrics": ["transfers"], "paths": [{"dimension": "payer.id", "source": "TransferMetrics", "path": "payee.id"}]}
            """);
    refused(turned.policy(own), POLICY, "payer.id");
    refused(turned.by("payer.id").policy(own), POLICY, "payer.id");
    assertThat(
            PLANNER
                .plan(
                    MetricRequest.of("revenue", "transfers")
                        .policy(Filter.is("status", "paid"))
                        .path("status", "TransferMetrics", "debit.status"))
                .parameters())
        .containsExactly("paid", "paid");
  }

  @Test
  void jsonMeansWhatTheMethodsDo() {
    MetricPlan parsed =
        PLANNER.plan(
            MetricRequest.fromJson(
                """
                {"metrics": ["revenue"], "by": ["status"], "fromDetail": true, "fillPeriods": false, "limit": 0,
                 "where": [{"name": "status", "is": "a"}, {"name": "status", "isNot": "b"}, {"name": "status", "notIn": ["c"]},
                           {"name": "amount", "greaterThan": 0.10000000000000000001, "atMost": "2"},
                           {"allOf": [{"name": "amount", "between": [3, 4]}, {"name": "id", "isNull": false}, {"name": "id", "isNotNull": true}]},
                           {"name": "id", "like": "d"}, {"name": "id", "likeIgnoringCase": "e"}, {"name": "id", "contains": "f"}],
                 "orderBy": [{"name": "revenue"}]}
                """));
    MetricPlan built =
        PLANNER.plan(
            REVENUE
                .by("status")
                .fromDetail()
                .limit(0)
                .orderBy("revenue")
                .where(
                    Filter.allOf(
                        Filter.is("status", "a"),
                        Filter.isNot("status", "b"),
                        Filter.notIn("status", List.of("c")),
                        Filter.greaterThan("amount", new BigDecimal("0.10000000000000000001")),
                        Filter.atMost("amount", 2),
                        Filter.between("amount", 3, 4),
                        Filter.isNotNull("id"),
                        Filter.isNotNull("id"),
                        Filter.like("id", "d"),
                        Filter.likeIgnoringCase("id", "e"),
                        Filter.contains("id", "f"))));
    assertThat(parsed.sql()).isEqualTo(built.sql());
    assertThat(parsed.parameters()).isEqualTo(built.parameters());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "null",
        "[]",
        "{",
        "{} {}",
        "{metrics: []}",
        "{'metrics': 'revenue'}",
        "{'metrics': [1]}",
        "{'metric': []}",
        "{'policy': []}",
        "{'environment': 'dev'}",
        "{'limit': 1.5}",
        "{'limit': '1'}",
        "{'fillPeriods': 'true'}",
        "{'where': {}}",
        "{'where': [{}]}",
        "{'where': [{'name': 'id'}]}",
        "{'where': [{'is': 1}]}",
        "{'where': [{'name': 'id', 'equals': 1}]}",
        "{'where': [{'name': 'id', 'between': [1]}]}",
        "{'where': [{'name': 'id', 'in': 'a'}]}",
        "{'where': [], 'where': []}",
        "{'orderBy': ['id']}",
        "{'paths': [{'dimension': 'id'}]}"
      })
  void jsonThatIsNoRequestIsRefused(String json) {
    assertThat(
            assertThrows(
                    MetricRequestException.class,
                    () -> MetricRequest.fromJson(json.replace('\'', '"')))
                .reason())
        .isEqualTo(MALFORMED);
  }
}
