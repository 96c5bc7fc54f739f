/** `new(`, before anything but a type. */
const NEW_OF_VALUE =
  /(?<![\w.])new(?=\((?!\*?[A-Za-z_]\w*(?:\.\w+)?(?:\[[^()\n]{0,200}\])?\)|\*?(?:\[[^{\n]{0,200}\)|(?:map|struct|chan|func|interface)\b)))/g;

/** The grammar predates `new(value)`, so that is read as a call of an ordinary function. */
export const prepare = (text: string): string => text.replace(NEW_OF_VALUE, "n_w");
