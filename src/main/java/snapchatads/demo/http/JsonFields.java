package snapchatads.demo.http;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import snapchatads.demo.samples.Template;

/** Writes fields into an open JSON object. */
public interface JsonFields {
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
    JsonGenerator json = Template.JSON.createGenerator(out);
    writeObject(json);
    json.close();
  }
}
