package dev.silt.formats.internal;

import dev.silt.formats.DateOrder;
import dev.silt.formats.Format;
import dev.silt.schema.FieldType;
import dev.silt.schema.Scalar;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a reader is told beside its file.
 *
 * @param columns the names of the columns of a file that has no header; otherwise empty
 * @param types the user's types, by column: a value that does not fit is an error
 * @param streamTypes those of the stream that is imported into: a reader of text takes them where its values fit
 */
public record ReadOptions(
        Format format,
        List<String> columns,
        Map<String, Scalar> types,
        Map<String, FieldType> streamTypes,
        Charset encoding,
        Optional<Character> delimiter,
        Optional<Character> decimalMark,
        Optional<DateOrder> dateOrder) {}
