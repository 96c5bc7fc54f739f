import type { JSX } from "preact";
import { sentenceCase } from "./text.tsx";

interface Props<Value extends string> {
  label: string;
  /** The words for choosing none, where that is allowed. */
  none?: string;
  choices: readonly Value[];
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

export function Select<Value extends string>({ label, none, choices, value, onChange }: Props<Value>): JSX.Element {
  return (
    <label class="select">
      <span>{label}</span>
      <select
        value={value ?? ""}
        onChange={({ currentTarget }) => onChange(choices.find((one) => one === currentTarget.value))}
      >
        {none && <option value="">{none}</option>}
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {sentenceCase(choice)}
          </option>
        ))}
      </select>
    </label>
  );
}
