package dev.silt.columns.internal.encoding;

import dev.silt.columns.internal.Packing;
import dev.silt.columns.internal.ZstdBlocks;
import dev.silt.storage.internal.ByteSink;
import org.jspecify.annotations.Nullable;

/** Cuts byte strings into small blocks of lengths and bytes. */
final class TextBlocks {
    private static final int BLOCK_BYTES = 8 << 10;
    private static final int MIN_COMPRESSED_BYTES = 64;

    private final BlockFile file;
    private final boolean mayCompress;
    private final ByteSink text = new ByteSink(0);
    private Batch lengths = new Batch();

    /** Nulls that are in no block yet. However many they become, they take one block at most. */
    private int nulls;

    TextBlocks(BlockFile file, boolean mayCompress) {
        this.file = file;
        this.mayCompress = mayCompress;
    }

    void add(byte[] source, int from, int to) {
        int length = to - from;
        if (nulls >= lengths.room() || length > BLOCK_BYTES - text.size()) {
            flush();
        }
        lengths.addNulls(nulls);
        nulls = 0;
        lengths.add(length);
        if (length > BLOCK_BYTES) {
            writeBlock(source, from, length);
        } else {
            text.put(source, from, length);
        }
    }

    void addNulls(int count) {
        nulls += count;
    }

    void flush() {
        if (lengths.rows() > 0) {
            if (nulls <= lengths.room()) {
                lengths.addNulls(nulls);
                nulls = 0;
            }
            writeBlock(text.array(), 0, text.size());
            text.clear();
        }
        if (nulls > 0) {
            file.writeNulls(nulls);
            nulls = 0;
        }
    }

    private void writeBlock(byte[] source, int from, int length) {
        Sequence planned = SequencePlanner.plan(lengths.values(), lengths.count());
        ByteSink block =
                mayCompress && length >= MIN_COMPRESSED_BYTES ? compressed(planned, source, from, length) : null;
        if (block == null) {
            block = begin(Form.TEXT, planned);
            block.put(source, from, length);
        }
        file.write(block, lengths.rows(), Range.ALL);
        lengths = new Batch();
    }

    /** Null unless compression saves enough to be worth undoing on each read. */
    private @Nullable ByteSink compressed(Sequence planned, byte[] source, int from, int length) {
        ByteSink block = begin(Form.ZSTD_TEXT, planned);
        int frameAt = block.size();
        ZstdBlocks.compress(source, from, length, Packing.DENSE, block);
        return block.size() - frameAt < length - length / 8 ? block : null;
    }

    private ByteSink begin(Form form, Sequence planned) {
        ByteSink block = lengths.beginBlock(form);
        planned.write(block);
        return block;
    }
}
