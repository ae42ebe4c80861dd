package dev.silt.query.internal.eval;

import dev.silt.expr.Expr;
import dev.silt.expr.QueryException;
import dev.silt.query.internal.data.Type;
import dev.silt.query.internal.data.Vec;
import dev.silt.schema.Scalar;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Changes of type: those that happen by themselves, and those that are asked for. */
public final class Casts {
    static final long MICROS_PER_DAY = 86_400_000_000L;

    private Casts() {}

    /** A constant gives way to a column: text is read as its type, and {@code 1.5} stays exact beside a decimal. */
    static Type common(List<Node> nodes) {
        boolean hasDecimal = nodes.stream().anyMatch(node -> node.type() == Type.DECIMAL);
        Type common = Type.NULL;
        for (Node node : nodes) {
            Type type = hasDecimal && node.value() instanceof Double number && Double.isFinite(number)
                    ? Type.DECIMAL
                    : node.type();
            if (!(type == Type.TEXT && node.isConstant()) && rank(type) > rank(common)) {
                common = type;
            }
        }
        return common == Type.NULL && nodes.stream().anyMatch(node -> node.type() == Type.TEXT) ? Type.TEXT : common;
    }

    private static int rank(Type type) {
        return switch (type) {
            case NULL -> 0;
            case BOOLEAN, INTEGER, TEXT, DATE -> 1;
            case DECIMAL, TIMESTAMP -> 2;
            case DOUBLE, INSTANT -> 3;
            case OTHER -> 4;
        };
    }

    /** Null if it must be asked for. */
    public static @Nullable Node implicit(Node node, Type type) {
        Type from = node.type();
        boolean isWider = rank(type) > rank(from)
                && ((from.isNumber() && type.isNumber()) || (from.isTemporal() && type.isTemporal()));
        boolean isConstantOfIt =
                node.isConstant() && (from == Type.TEXT || (from == Type.DOUBLE && type == Type.DECIMAL));
        return from == type || from == Type.NULL || isWider || (isConstantOfIt && type != Type.OTHER)
                ? to(node, type)
                : null;
    }

    static Node explicit(Arguments in) {
        String name = in.constant(1, Type.TEXT).toString().toLowerCase(Locale.ROOT);
        Type type = switch (name) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "bigint", "int", "integer", "long" -> Type.INTEGER;
            case "double", "double precision" -> Type.DOUBLE;
            case "decimal", "numeric" -> Type.DECIMAL;
            case "varchar", "text", "string" -> Type.TEXT;
            case "date" -> Type.DATE;
            case "timestamp", "datetime" -> Type.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> Type.INSTANT;
            default ->
                throw in.error(
                        "the type must be boolean, bigint, double, decimal, varchar, date, timestamp or timestamptz");
        };
        Type from = in.get(0).type();
        boolean related =
                from == Type.NULL || from == Type.TEXT || type == Type.TEXT || from.isTemporal() == type.isTemporal();
        if (!related || from == Type.OTHER) {
            throw in.error(from + " cannot become " + type);
        }
        return to(in.get(0), type);
    }

    static Node to(Node node, Type type) {
        Type from = node.type();
        if (from == type) {
            return node;
        } else if (node.isConstant() || from == Type.NULL) {
            Object value = node.value();
            return Node.constant(type, value == null ? null : convert(value, type));
        } else if (from == Type.INTEGER && type == Type.DOUBLE) {
            return toDouble(node);
        } else if (from.isTemporal() && type.isTemporal()) {
            return from == Type.DATE
                    ? Kernels.longs(type, node, days -> Math.multiplyExact(days, MICROS_PER_DAY))
                    : Kernels.longs(
                            type, node, micros -> type == Type.DATE ? Math.floorDiv(micros, MICROS_PER_DAY) : micros);
        }
        return Kernels.rowByRow(type, List.of(node), values -> convert(values[0], type));
    }

    private static Node toDouble(Node integers) {
        Vec out = new Vec(Type.DOUBLE);
        return new Node(Type.DOUBLE, batch -> {
            Vec in = integers.eval(batch);
            out.setScaled(in.longs, 0);
            out.nulls = in.nulls;
            return out;
        });
    }

    private static Object convert(Object value, Type type) {
        try {
            return switch (value) {
                case String text -> parse(text.strip(), type);
                case BigDecimal number
                when type == Type.TEXT ->
                    NumberFunctions.requireUsualScale(number).toPlainString();
                case Double number when type == Type.TEXT -> NumberFunctions.format(number);
                case Instant time
                when type == Type.TEXT -> TimeFunctions.format(LocalDateTime.ofInstant(time, ZoneOffset.UTC)) + "+00";
                case LocalDateTime time when type == Type.TEXT -> TimeFunctions.format(time);
                case Object any when type == Type.TEXT -> any.toString();
                case Boolean flag -> convertNumber(flag ? 1L : 0L, type);
                case Number number -> convertNumber(number, type);
                case LocalDate date -> type.box(Math.multiplyExact(date.toEpochDay(), MICROS_PER_DAY));
                default ->
                    type.box(type == Type.DATE ? Math.floorDiv(Type.unbox(value), MICROS_PER_DAY) : Type.unbox(value));
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new QueryException(new Expr.Literal(value) + " is no value of type " + type);
        }
    }

    private static Object convertNumber(Number number, Type type) {
        return switch (type) {
            case BOOLEAN -> number.doubleValue() != 0;
            case DOUBLE -> number.doubleValue();
            case DECIMAL -> new BigDecimal(number.toString());
            default ->
                number instanceof Double real
                        ? new BigDecimal(Math.rint(real)).longValueExact()
                        : NumberFunctions.requireUsualScale(new BigDecimal(number.toString()))
                                .setScale(0, RoundingMode.HALF_UP)
                                .longValueExact();
        };
    }

    /** Java alone would take {@code 3d} and {@code 0x1p3} for numbers. */
    private static double parseDouble(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan", "+nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> Math.copySign(new BigDecimal(text).doubleValue(), text.startsWith("-") ? -1 : 1);
        };
    }

    private static Object parse(String text, Type type) {
        String iso = text.replaceFirst(" ", "T");
        return switch (type) {
            case BOOLEAN -> Scalar.BOOLEAN.parse(text.toLowerCase(Locale.ROOT));
            case INTEGER -> convertNumber(new BigDecimal(text), type);
            case DOUBLE -> parseDouble(text);
            case DECIMAL -> new BigDecimal(text);
            default -> {
                Object time = !iso.contains("T")
                        ? LocalDate.parse(iso)
                        : iso.matches(".*T.*[-+Z].*")
                                ? OffsetDateTime.parse(iso).toInstant()
                                : LocalDateTime.parse(iso);
                yield Type.of(time) == type ? time : convert(time, type);
            }
        };
    }
}
