package snapchatads.testkit.postgres;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Leaves a test out, and says so, where PostgreSQL is not installed. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(NeedsPostgres.PostgresCondition.class)
public @interface NeedsPostgres {
  /** Asks {@link PostgresServer#isThereFor}. */
  final class PostgresCondition implements ExecutionCondition {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      return PostgresServer.isThereFor(context.getDisplayName())
          ? ConditionEvaluationResult.enabled("PostgreSQL is installed")
          : ConditionEvaluationResult.disabled("PostgreSQL is not installed");
    }
  }
}
