package dev.silt.query.internal.eval;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Guesses what a misspelt name was meant to be. */
public final class Suggestions {
    private Suggestions() {}

    /** A question, after a space. */
    public static String nearest(String name, List<String> known) {
        String wanted = name.toLowerCase(Locale.ROOT);
        return known.stream()
                .min(Comparator.comparingInt(each -> distance(wanted, each.toLowerCase(Locale.ROOT))))
                .map(best -> " Did you mean '" + best + "'?")
                .orElse("");
    }

    /** Edits of one letter. A name that holds the other counts as near. */
    private static int distance(String one, String other) {
        int[] costs = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 1; i <= one.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= other.length(); j++) {
                int replaced = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return one.length() > 2 && other.contains(one) ? Math.min(2, costs[other.length()]) : costs[other.length()];
    }
}
