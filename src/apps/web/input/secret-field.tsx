import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Credentials } from "../credentials.ts";

export interface CredentialProps {
  credentials: Credentials;
  onCredentials(credentials: Credentials): void;
}

const LABELS: Record<keyof Credentials, string> = {
  apiKey: "API key",
  githubToken: "GitHub token",
  gitlabToken: "GitLab token",
};

export function SecretField({
  name,
  hint,
  credentials,
  onCredentials,
}: CredentialProps & { name: keyof Credentials; hint: string }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{LABELS[name]}</label>
      <input
        id={id}
        type="password"
        autocomplete="off"
        pattern="[!-~]*"
        title="Only ASCII letters, digits and punctuation, with no spaces"
        aria-describedby={`${id}-hint`}
        value={credentials[name]}
        onInput={({ currentTarget }) => onCredentials({ ...credentials, [name]: currentTarget.value.trim() })}
      />
      <p id={`${id}-hint`} class="hint">
        {hint} It is kept in this tab only.
      </p>
    </div>
  );
}
