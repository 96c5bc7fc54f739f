import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { plural } from "../../../shared/wording.ts";
import { Icon, type IconName } from "../ui/icon.tsx";
import { type FormDraft, withArchive, withDiff } from "./draft.ts";

/** A text box lays out all of its lines at once, so a longer paste becomes an attachment. */
const MAX_PASTED_CHARACTERS = 60_000;

export interface DraftProps {
  draft: FormDraft;
  onDraft(draft: FormDraft): void;
}

function sizeOf({ size }: File): string {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

function Attachment({
  icon,
  name,
  note,
  onRemove,
}: {
  icon: IconName;
  name: string;
  note: string;
  onRemove(): void;
}): JSX.Element {
  return (
    <span class="attachment">
      <Icon name={icon} />
      <span class="clip">{name}</span>
      <span class="hint">{note}</span>
      <button type="button" aria-label={`Remove ${name}`} onClick={onRemove}>
        <Icon name="cross" />
      </button>
    </span>
  );
}

function FileButton({ icon, label, onFile }: { icon: IconName; label: string; onFile(file: File): void }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button quiet" onClick={() => picker.current?.click()}>
        <Icon name={icon} />
        {label}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

export function DiffSource({ draft, onDraft }: DraftProps): JSX.Element {
  const { text, diffFile, archive, files } = draft;

  function attachLongPaste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): void {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= MAX_PASTED_CHARACTERS) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const whole = [value.slice(0, selectionStart), pasted, value.slice(selectionEnd)];
    event.currentTarget.form?.querySelector<HTMLElement>("[type=submit]")?.focus();
    onDraft(withDiff(draft, { diffFile: new File(whole, "Pasted diff") }));
  }

  return (
    <>
      {diffFile ? (
        <div class="diff-box">
          <Attachment
            icon="file"
            name={diffFile.name}
            note={sizeOf(diffFile)}
            onRemove={() => onDraft({ ...draft, diffFile: undefined })}
          />
        </div>
      ) : (
        <textarea
          class="diff-box"
          aria-label="Diff"
          placeholder={"Paste the output of git diff, or drop a file here.\n\ngit diff main... > change.diff"}
          required
          spellcheck={false}
          autocapitalize="off"
          wrap="off"
          value={text}
          onPaste={attachLongPaste}
          onInput={({ currentTarget }) => onDraft(withDiff(draft, { text: currentTarget.value }))}
        />
      )}
      <div class="attachments">
        <FileButton icon="file" label="Choose a diff" onFile={(file) => onDraft(withDiff(draft, { diffFile: file }))} />
        <FileButton icon="box" label="Add the repository" onFile={(file) => onDraft(withArchive(draft, file))} />
        {archive && (
          <Attachment
            icon="box"
            name={archive.name}
            note={sizeOf(archive)}
            onRemove={() => onDraft({ ...draft, archive: undefined })}
          />
        )}
        {files && (
          <Attachment
            icon="box"
            name="Sample repository"
            note={plural(Object.keys(files).length, "file")}
            onRemove={() => onDraft({ ...draft, files: undefined })}
          />
        )}
        <input
          class="change-id"
          type="text"
          aria-label="Change id"
          placeholder="Change id, as owner/repo:branch"
          title="Reviews with the same id share their decisions and their history"
          spellcheck={false}
          autocapitalize="off"
          maxLength={300}
          value={draft.changeId}
          onInput={({ currentTarget }) => onDraft({ ...draft, changeId: currentTarget.value })}
        />
      </div>
    </>
  );
}
