package dev.silt.query.internal.sql;

import dev.silt.expr.QueryException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The name after FROM, and its offsets. It is found before parsing, since {@code web-2.orders} is no name to SQL. */
record StreamName(String name, int start, int end) {
    private static final Pattern BARE = Pattern.compile("(?:(?!--)[\\p{L}\\p{N}_.-])++");

    static StreamName in(Source source) {
        List<Token> tokens = source.tokens;
        int depth = 0;
        for (int i = 1; i + 1 < tokens.size(); i++) {
            depth += tokens.get(i).is("(") ? 1 : tokens.get(i).is(")") ? -1 : 0;
            if (depth == 0 && tokens.get(i).is("FROM") && !tokens.get(i - 1).is("DISTINCT")) {
                return at(tokens.get(i + 1), source);
            }
        }
        Parser.parse(source, 0, 0);
        throw new QueryException("A query needs FROM and the name of a stream");
    }

    private static StreamName at(Token token, Source source) {
        Matcher bare = BARE.matcher(source.sql).region(token.start(), source.sql.length());
        if (token.isQuotedName()) {
            return new StreamName(token.unquoted(), token.start(), token.end());
        } else if (bare.lookingAt()) {
            return new StreamName(bare.group(), bare.start(), bare.end());
        }
        throw source.unsupported(token.is("(") ? "a subquery" : "FROM " + source.excerpt(token.start()), token.start());
    }

    void takeFrom(Source source) {
        Token last;
        do {
            last = source.take(token -> token.start() >= start && token.end() <= end);
        } while (last.end() < end);
    }
}
