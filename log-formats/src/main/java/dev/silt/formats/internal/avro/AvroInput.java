package dev.silt.formats.internal.avro;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;

/** The bytes of a row. No length or count in them is believed before it has been checked. */
final class AvroInput {
    interface Item {
        void read() throws IOException;
    }

    private static final int MAX_ITEMS = 8_000_000;

    final BinaryDecoder decoder;
    private final CharsetDecoder utf8;
    private long items;

    AvroInput(BinaryDecoder decoder, CharsetDecoder utf8) {
        this.decoder = decoder;
        this.utf8 = utf8;
    }

    byte[] bytes() throws IOException {
        return fixed(decoder.readLong());
    }

    byte[] fixed(long length) throws IOException {
        if (length < 0 || length > decoder.remainingBytes()) {
            throw new EOFException("A value of " + length + " bytes does not fit in its block");
        }
        byte[] bytes = new byte[(int) length];
        decoder.readFixed(bytes);
        return bytes;
    }

    String text() throws IOException {
        try {
            return utf8.decode(ByteBuffer.wrap(bytes())).toString();
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("A string is not UTF-8", e);
        }
    }

    /** Reads the number of a union's branch or an enum's symbol. */
    <T> T oneOf(List<T> choices) throws IOException {
        int index = decoder.readInt();
        if (index < 0 || index >= choices.size()) {
            throw new IllegalArgumentException("A union or enum of " + choices.size() + " has no choice " + index);
        }
        return choices.get(index);
    }

    /** Goes through an array or a map, which are framed alike. */
    void forEach(Item item) throws IOException {
        for (long count = decoder.readMapStart(); count > 0; count = decoder.mapNext()) {
            items += count;
            if (items > MAX_ITEMS) {
                throw new IllegalArgumentException("The row is over the limit of 8 million items");
            }
            for (long i = 0; i < count; i++) {
                item.read();
            }
        }
    }
}
