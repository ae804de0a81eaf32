package snapchatads.tables.cache;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Bytes that one thread writes and closes, and that any may then read. Its streams throw no
 * IOException, so that a full disk is not taken for a broken reply and retried.
 */
public final class Spool extends OutputStream {
  private static final int FIRST_SIZE = 1024;

  private final SpillFile spill;
  private final List<SpillFile.Block> blocks = new ArrayList<>();
  private byte[] open = new byte[FIRST_SIZE];
  private int used;

  Spool(SpillFile spill) {
    this.spill = spill;
  }

  @Override
  public void write(int value) {
    if (used == open.length) {
      makeRoom();
    }
    open[used++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      if (used == open.length) {
        makeRoom();
      }
      int count = Math.min(length - done, open.length - used);
      System.arraycopy(bytes, offset + done, open, used, count);
      used += count;
      done += count;
    }
  }

  private void makeRoom() {
    if (used < SpillFile.BLOCK_SIZE) {
      open = Arrays.copyOf(open, used * 2);
    } else {
      blocks.add(spill.store(open));
      open = new byte[SpillFile.BLOCK_SIZE];
      used = 0;
    }
  }

  /** Ends the writing. */
  @Override
  public void close() {
    if (used > 0) {
      blocks.add(spill.store(Arrays.copyOf(open, used)));
    }
    open = new byte[0];
    used = 0;
  }

  /** Gives the room back; nobody may be reading. */
  public void discard() {
    blocks.forEach(spill::free);
    blocks.clear();
  }

  public Input input() {
    return new Input();
  }

  /** Reads the spool from its start. */
  public final class Input extends InputStream {
    private int nextBlock;
    private byte[] bytes = new byte[0];
    private int position;

    @Override
    public int read() {
      return position < bytes.length || advance() ? bytes[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
      if (position == bytes.length && !advance()) {
        return -1;
      }
      int count = Math.min(length, bytes.length - position);
      System.arraycopy(bytes, position, into, offset, count);
      position += count;
      return count;
    }

    private boolean advance() {
      if (nextBlock == blocks.size()) {
        return false;
      }
      bytes = spill.load(blocks.get(nextBlock++));
      position = 0;
      return true;
    }
  }
}
