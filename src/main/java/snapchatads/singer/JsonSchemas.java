package snapchatads.singer;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import snapchatads.json.Json;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;

/** Describes columns as a JSON schema. */
public final class JsonSchemas {
  private JsonSchemas() {}

  /** One type a property, plus null where it is no key: what every target can load. */
  public static ObjectNode of(List<StreamColumn> columns, List<StreamColumn> keys) {
    ObjectNode schema = Json.object().put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    for (StreamColumn column : columns) {
      ObjectNode property = properties.putObject(column.name());
      ArrayNode types = property.putArray("type").add(jsonType(column.type()));
      if (!keys.contains(column)) {
        types.add("null");
      }
      if (column.type() == DataType.INSTANT || column.type() == DataType.DATE) {
        property.put("format", column.type() == DataType.DATE ? "date" : "date-time");
      }
      if (!column.description().isEmpty()) {
        property.put("description", column.description());
      }
    }
    return schema;
  }

  private static String jsonType(DataType type) {
    return switch (type) {
      case TEXT, JSON, INSTANT, DATE, BYTES -> "string";
      case BOOLEAN -> "boolean";
      case INTEGER -> "integer";
      case DECIMAL -> "number";
    };
  }
}
