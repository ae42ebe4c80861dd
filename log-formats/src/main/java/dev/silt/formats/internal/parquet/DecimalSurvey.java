package dev.silt.formats.internal.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Parquet gives a whole column one scale. Numbers are padded to it only if an import can take the padding off again. */
final class DecimalSurvey implements Survey {
    private static final int LONG_DIGITS = 18;
    private static final int MAX_DIGITS = 38;
    private static final int WIDE_BYTES = 16;

    private long wholeDigits;
    private int leastScale = Integer.MAX_VALUE;
    private int scale;

    /** The largest of a number that ends in a zero, which looks like padding. */
    private int scaleWithZero = Integer.MIN_VALUE;

    @Override
    public void see(Object value) {
        BigDecimal number = (BigDecimal) value;
        wholeDigits = Math.max(wholeDigits, (long) number.precision() - number.scale());
        leastScale = Math.min(leastScale, number.scale());
        scale = Math.max(scale, number.scale());
        if (number.scale() > scaleWithZero
                && number.unscaledValue().mod(BigInteger.TEN).signum() == 0) {
            scaleWithZero = number.scale();
        }
    }

    @Override
    public Form form() {
        long digits = wholeDigits + scale;
        if (digits > MAX_DIGITS) {
            return Form.textOf(Scalar.DECIMAL, "needs more than " + MAX_DIGITS + " digits");
        }
        if (scaleWithZero > leastScale) {
            return Form.textOf(Scalar.DECIMAL, "has trailing zeros that one scale for all numbers would lose");
        }
        Form form = digits <= LONG_DIGITS
                ? Form.of(
                        INT64,
                        decimalType(scale, LONG_DIGITS),
                        value -> unscaled(value).longValueExact())
                : Form.fixed(WIDE_BYTES, decimalType(scale, MAX_DIGITS), value -> signExtended(unscaled(value)));
        return leastScale >= scale
                ? form
                : form.withHint(Hints.leastScale(leastScale))
                        .withNote("has numbers of several scales, all written with " + scale + " decimal places.");
    }

    private BigInteger unscaled(Object value) {
        return ((BigDecimal) value).setScale(scale).unscaledValue();
    }

    private static byte[] signExtended(BigInteger number) {
        return ByteBuffer.allocate(WIDE_BYTES)
                .putLong(number.shiftRight(Long.SIZE).longValue())
                .putLong(number.longValue())
                .array();
    }
}
