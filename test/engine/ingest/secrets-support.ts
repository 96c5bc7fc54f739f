export const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
export const ALNUM = `${UPPER}abcdefghijklmnopqrstuvwxyz`;
export const HEX = "0123456789abcdef";
export const BASE64 = `${ALNUM}+/`;

/** Fake credentials are made at run time, so that no scanner finds one in this repository. */
export function randomTexts(seed) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return (length, alphabet = ALNUM) =>
    Array.from({ length }, () => alphabet[Math.floor(next() * alphabet.length)]).join("");
}

export const pemMarker = (edge, type = "RSA ") => `-----${edge} ${type}${["PRIVATE", "KEY"].join(" ")}-----`;

export const pemRows = (random) => [...Array.from({ length: 5 }, () => random(64, BASE64)), `${random(10)}==`];
