package snapchatads.demo.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.OutputStream;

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

  default JsonFields and(JsonFields more) {
    return json -> {
      write(json);
      more.write(json);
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
