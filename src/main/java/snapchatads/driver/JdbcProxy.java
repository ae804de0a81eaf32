package snapchatads.driver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.support.Product;

/** Stands in front of one of H2's JDBC objects, to change a few of its hundreds of methods. */
interface JdbcProxy {
  @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable;

  /** What {@code unwrap} gives beside the proxy. Never H2's object, which would run any SQL. */
  default @Nullable Object wrapped(Class<?> type) {
    return null;
  }

  static <T> T proxy(Class<T> type, JdbcProxy handler) {
    return type.cast(
        Proxy.newProxyInstance(
            JdbcProxy.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "equals" -> proxy == arguments[0];
                  case "hashCode" -> System.identityHashCode(proxy);
                  case "toString" -> Product.NAME + " " + type.getSimpleName();
                  case "isWrapperFor" ->
                      unwrap(proxy, handler, (Class<?>) arguments[0]).isPresent();
                  case "unwrap" ->
                      unwrap(proxy, handler, (Class<?>) arguments[0])
                          .orElseThrow(() -> new SQLException("This wraps no " + arguments[0]));
                  default ->
                      handler.handle(proxy, method, arguments == null ? new Object[0] : arguments);
                }));
  }

  private static Optional<Object> unwrap(Object proxy, JdbcProxy handler, Class<?> type) {
    return Optional.ofNullable(type.isInstance(proxy) ? proxy : handler.wrapped(type));
  }

  /** Spark, for one, refuses the type code with a zone. PostgreSQL's driver avoids it too. */
  private static ResultSetMetaData withPlainTimestamps(ResultSetMetaData columns) {
    return proxy(
        ResultSetMetaData.class,
        (proxy, method, arguments) -> {
          Object result = forward(columns, method, arguments);
          boolean zoned =
              method.getName().equals("getColumnType")
                  && result.equals(Types.TIMESTAMP_WITH_TIMEZONE);
          return zoned ? Types.TIMESTAMP : result;
        });
  }

  static Object forward(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      Object result = method.invoke(target, arguments);
      return result instanceof ResultSetMetaData columns ? withPlainTimestamps(columns) : result;
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
