import { ruleCases } from "../../../support/rule-cases.ts";
import { go } from "../in-function.ts";

ruleCases("unwrapped-error", {
  faulty: [
    [
      "%v",
      ...go('»return fmt.Errorf("100%% of %v: %v", r, err)'),
      { replacement: { text: 'return fmt.Errorf("100%% of %v: %w", r, err)' } },
    ],
  ],
  safe: [
    ["one wrapped error", ...go('return fmt.Errorf("%w: %v", ErrMissing, err)')],
    ["other values", ...go('return fmt.Errorf("bad %v", r)')],
  ],
});
