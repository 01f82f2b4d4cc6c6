// SHA-256 (FIPS 180-4), since a page on a LAN is no secure context and has no `crypto.subtle`.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
/** @param {number} word @param {number} bits */
const turn = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} bytes @returns {string} In hex. */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  const words = new DataView(padded.buffer);
  words.setUint32(padded.length - 4, bytes.length * 8);

  let hash = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  for (let block = 0; block < padded.length; block += 64) {
    /** @type {number[]} */
    const w = [];
    let state = hash;
    for (let i = 0; i < 64; i++) {
      const [x, y] = [w[i - 15], w[i - 2]];
      w[i] =
        i < 16
          ? words.getInt32(block + 4 * i)
          : (w[i - 16] +
              (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) +
              w[i - 7] +
              (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10))) |
            0;
      const [a, b, c, d, e, f, g, h] = state;
      const first =
        h +
        (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) +
        ((e & f) ^ (~e & g)) +
        fraction(Math.cbrt(PRIMES[i])) +
        w[i];
      const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      state = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }
    hash = hash.map((word, i) => (word + state[i]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}
