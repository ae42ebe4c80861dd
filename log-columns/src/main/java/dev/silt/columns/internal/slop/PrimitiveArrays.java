package dev.silt.columns.internal.slop;

/** Moves runs of numbers between a block and a user's array of any primitive type. */
public final class PrimitiveArrays {
    private PrimitiveArrays() {}

    public static void toArray(long[] source, int from, Object target, int at, int count) {
        switch (target) {
            case byte[] values -> {
                for (int i = 0; i < count; i++) {
                    values[at + i] = (byte) source[from + i];
                }
            }
            case short[] values -> {
                for (int i = 0; i < count; i++) {
                    values[at + i] = (short) source[from + i];
                }
            }
            case char[] values -> {
                for (int i = 0; i < count; i++) {
                    values[at + i] = (char) source[from + i];
                }
            }
            case int[] values -> {
                for (int i = 0; i < count; i++) {
                    values[at + i] = (int) source[from + i];
                }
            }
            case float[] values -> {
                for (int i = 0; i < count; i++) {
                    values[at + i] = Float.intBitsToFloat((int) source[from + i]);
                }
            }
            case double[] values -> {
                for (int i = 0; i < count; i++) {
                    values[at + i] = Double.longBitsToDouble(source[from + i]);
                }
            }
            default -> System.arraycopy(source, from, (long[]) target, at, count);
        }
    }

    static void fromArray(Object source, int from, long[] target, int at, int count) {
        switch (source) {
            case byte[] values -> {
                for (int i = 0; i < count; i++) {
                    target[at + i] = values[from + i];
                }
            }
            case short[] values -> {
                for (int i = 0; i < count; i++) {
                    target[at + i] = values[from + i];
                }
            }
            case char[] values -> {
                for (int i = 0; i < count; i++) {
                    target[at + i] = values[from + i];
                }
            }
            case int[] values -> {
                for (int i = 0; i < count; i++) {
                    target[at + i] = values[from + i];
                }
            }
            case float[] values -> {
                for (int i = 0; i < count; i++) {
                    target[at + i] = Float.floatToRawIntBits(values[from + i]);
                }
            }
            case double[] values -> {
                for (int i = 0; i < count; i++) {
                    target[at + i] = Double.doubleToRawLongBits(values[from + i]);
                }
            }
            default -> System.arraycopy((long[]) source, from, target, at, count);
        }
    }

    /** Whether an array's type is that of the numbers. A {@code long[]} goes with any integers. */
    public static boolean fits(Object array, Element element) {
        return switch (array) {
            case byte[] _ -> element == Element.S8;
            case short[] _ -> element == Element.S16;
            case char[] _ -> element == Element.U16;
            case int[] _ -> element == Element.S32;
            case float[] _ -> element == Element.FP32;
            case double[] _ -> element == Element.FP64;
            default -> !element.isFloating();
        };
    }
}
