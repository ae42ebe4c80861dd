package dev.silt.formats.internal.parquet;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/** One column of one row group, a page at a time. The library's own reader would hold the whole row group in memory. */
final class ChunkPages implements PageReader {
    private static final int HEADER_BUFFER_BYTES = 512;

    private final FileChannel file;
    private final ColumnChunkMetaData chunk;
    private long position;
    private long valuesRead;

    private ChunkPages(FileChannel file, ColumnChunkMetaData chunk) {
        this.file = file;
        this.chunk = chunk;
        position = chunk.getStartingPos();
    }

    static PageReadStore of(FileChannel file, BlockMetaData rowGroup) {
        Map<ColumnPath, PageReader> columns = rowGroup.getColumns().stream()
                .collect(Collectors.toMap(ColumnChunkMetaData::getPath, chunk -> new ChunkPages(file, chunk)));
        return new PageReadStore() {
            @Override
            public PageReader getPageReader(ColumnDescriptor column) {
                return requireNonNull(columns.get(ColumnPath.get(column.getPath())), "a row group lacks a column");
            }

            @Override
            public long getRowCount() {
                return rowGroup.getRowCount();
            }
        };
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getValueCount();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = nextHeader();
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                position = chunk.getStartingPos();
                return null;
            }
            DictionaryPageHeader page = requireNonNull(header.getDictionary_page_header());
            if (page.getNum_values() > header.getUncompressed_page_size()) {
                throw new IOException("a dictionary has more values than bytes");
            }
            return new DictionaryPage(plainBody(header), page.getNum_values(), encoding(page.getEncoding()));
        } catch (IOException e) {
            throw located(e);
        }
    }

    @Override
    public @Nullable DataPage readPage() {
        try {
            while (valuesRead < chunk.getValueCount()) {
                PageHeader header = nextHeader();
                if (header.isSetData_page_header() || header.isSetData_page_header_v2()) {
                    DataPage page = header.isSetData_page_header() ? version1(header) : version2(header);
                    valuesRead += page.getValueCount();
                    return page;
                }
                position += header.getCompressed_page_size();
            }
            return null;
        } catch (IOException e) {
            throw located(e);
        }
    }

    private DataPage version1(PageHeader header) throws IOException {
        DataPageHeader page = requireNonNull(header.getData_page_header());
        return new DataPageV1(
                plainBody(header),
                page.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(page.getRepetition_level_encoding()),
                encoding(page.getDefinition_level_encoding()),
                encoding(page.getEncoding()));
    }

    /** Its levels are never compressed. */
    private DataPage version2(PageHeader header) throws IOException {
        DataPageHeaderV2 page = requireNonNull(header.getData_page_header_v2());
        byte[] body = body(header);
        int repetitions = page.getRepetition_levels_byte_length();
        int levels = repetitions + page.getDefinition_levels_byte_length();
        byte[] values = Codecs.decompress(
                page.isIs_compressed() ? chunk.getCodec() : CompressionCodecName.UNCOMPRESSED,
                Arrays.copyOfRange(body, levels, body.length),
                header.getUncompressed_page_size() - levels);
        return DataPageV2.uncompressed(
                page.getNum_rows(),
                page.getNum_nulls(),
                page.getNum_values(),
                BytesInput.from(body, 0, repetitions),
                BytesInput.from(body, repetitions, levels - repetitions),
                encoding(page.getEncoding()),
                BytesInput.from(values),
                null);
    }

    private PageHeader nextHeader() throws IOException {
        var in = new BufferedInputStream(Channels.newInputStream(file.position(position)), HEADER_BUFFER_BYTES) {
            int unread() {
                return count - pos;
            }
        };
        PageHeader header = Util.readPageHeader(in);
        position = file.position() - in.unread();
        if (header.getCompressed_page_size() < 0 || header.getCompressed_page_size() > file.size() - position) {
            throw new IOException("a page runs past the end of the file");
        }
        int size = Math.max(header.getCompressed_page_size(), header.getUncompressed_page_size());
        if (size > Runtime.getRuntime().maxMemory() / 2) {
            throw new IllegalArgumentException("Column '" + chunk.getPath().toDotString() + "' has a page of " + size
                    + " bytes, over half of the heap. Unless the file is damaged, a larger -Xmx reads it");
        }
        return header;
    }

    private BytesInput plainBody(PageHeader header) throws IOException {
        return BytesInput.from(Codecs.decompress(chunk.getCodec(), body(header), header.getUncompressed_page_size()));
    }

    private byte[] body(PageHeader header) throws IOException {
        byte[] body = new byte[header.getCompressed_page_size()];
        new DataInputStream(Channels.newInputStream(file.position(position))).readFully(body);
        position += body.length;
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("a page does not match its checksum");
            }
        }
        return body;
    }

    private static Encoding encoding(org.apache.parquet.format.@Nullable Encoding stored) {
        return Encoding.valueOf(
                requireNonNull(stored, "a page has an unknown encoding").name());
    }

    private UncheckedIOException located(IOException e) {
        return new UncheckedIOException("in column '" + chunk.getPath().toDotString() + "', " + e.getMessage(), e);
    }
}
