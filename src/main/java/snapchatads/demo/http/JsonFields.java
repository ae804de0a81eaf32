package snapchatads.demo.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes fields into an open JSON object. */
public interface JsonFields {
  /** Writes strict JSON, and reads the light quoting and comments of samples too. */
  JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  JsonFields NONE = json -> {};

  void write(JsonGenerator json) throws IOException;

  /** One field, whose value is a string, number, boolean, byte array or null. */
  static JsonFields of(String name, @Nullable Object value) {
    return json -> json.writeObjectField(name, value);
  }

  default JsonFields and(String name, Object value) {
    return and(of(name, value));
  }

  default JsonFields and(JsonFields more) {
    return json -> {
      write(json);
      more.write(json);
    };
  }

  /** One field, whose value is an object of these. */
  default JsonFields under(String name) {
    return json -> {
      json.writeFieldName(name);
      writeObject(json);
    };
  }

  default void writeObject(JsonGenerator json) throws IOException {
    json.writeStartObject();
    write(json);
    json.writeEndObject();
  }

  default void writeObject(OutputStream out) throws IOException {
    // Not closed on failure: closing would complete the JSON and hide that it is cut off.
    JsonGenerator json = JSON.createGenerator(out);
    writeObject(json);
    json.close();
  }
}
