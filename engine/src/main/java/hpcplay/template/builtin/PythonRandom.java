package hpcplay.template.builtin;

import hpcplay.template.runtime.Budget;
import hpcplay.template.runtime.Budget.Work;
import hpcplay.value.LosslessText;
import hpcplay.value.PythonText;
import hpcplay.value.Value;
import hpcplay.value.Value.Int;
import java.math.BigInteger;

/**
 * The Mersenne Twister (MT19937), seeded as Python seeds it. So {@code 60 | random(seed=inventory_hostname)} gives the
 * minute that Ansible gave, and moving to hpcplay rewrites no crontab.
 */
public final class PythonRandom {
    private static final int SIZE = 624;
    private static final int MIDDLE = 397;

    private final int[] state = new int[SIZE];
    private int index;

    public PythonRandom(Value seed) {
        BigInteger key = seed instanceof Int number ? number.value().abs() : keyOf(PythonText.str(seed));
        int words = Math.max(1, (key.bitLength() + 31) / 32);
        Budget.spend(Work.VALUE_READ, 3L * SIZE + (long) words * words / 8);
        state[0] = 19650218;
        for (int i = 1; i < SIZE; i++) state[i] = 1812433253 * scrambled(i) + i;
        int at = 1;
        for (int round = 0; round < Math.max(SIZE, words); round++) {
            int word = round % words;
            state[at] = (state[at] ^ (scrambled(at) * 1664525))
                    + key.shiftRight(32 * word).intValue()
                    + word;
            at = advance(at);
        }
        for (int round = 1; round < SIZE; round++) {
            state[at] = (state[at] ^ (scrambled(at) * 1566083941)) - at;
            at = advance(at);
        }
        state[0] = Integer.MIN_VALUE;
    }

    public BigInteger below(BigInteger limit) {
        while (true) {
            BigInteger drawn = BigInteger.ZERO;
            for (int done = 0; done < limit.bitLength(); done += 32) {
                int word = next() >>> Math.max(0, done + 32 - limit.bitLength());
                drawn = drawn.or(
                        BigInteger.valueOf(Integer.toUnsignedLong(word)).shiftLeft(done));
            }
            if (drawn.compareTo(limit) < 0) return drawn;
        }
    }

    private static BigInteger keyOf(String seed) {
        byte[] text = LosslessText.encode(seed);
        return new BigInteger(1, text).shiftLeft(512).or(new BigInteger(1, EncodingFilters.digest("sha512", text)));
    }

    private int scrambled(int at) {
        return state[at - 1] ^ (state[at - 1] >>> 30);
    }

    private int advance(int at) {
        if (at + 1 < SIZE) return at + 1;
        state[0] = state[SIZE - 1];
        return 1;
    }

    private int next() {
        int joined = (state[index] & Integer.MIN_VALUE) | (state[(index + 1) % SIZE] & Integer.MAX_VALUE);
        int word = state[(index + MIDDLE) % SIZE] ^ (joined >>> 1) ^ ((joined & 1) * 0x9908b0df);
        state[index] = word;
        index = (index + 1) % SIZE;
        word ^= word >>> 11;
        word ^= (word << 7) & 0x9d2c5680;
        word ^= (word << 15) & 0xefc60000;
        return word ^ (word >>> 18);
    }
}
