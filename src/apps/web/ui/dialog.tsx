import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  /** Names the dialog and its button. */
  action: string;
  /** `waiting` cannot be sent yet, and `over` has nothing left to send. */
  stage: "waiting" | "asking" | "sending" | "over";
  isWide?: boolean;
  onSubmit(form: FormData): void;
  onClose(): void;
  children: ComponentChildren;
}

/** A request that has left cannot be called back, so the dialog stays until it has its answer. */
export function Dialog({ action, stage, isWide, onSubmit, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const isSending = stage === "sending";
  useLayoutEffect(() => {
    const opener = document.activeElement;
    const around = opener?.closest("article") ?? document.querySelector("h1");
    const element = dialog.current;
    element?.showModal();
    return () => {
      element?.close();
      (opener instanceof HTMLElement && opener.isConnected && !opener.closest("article") ? opener : around)?.focus({
        preventScroll: true,
      });
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={isWide ? "roomy" : undefined}
      aria-label={action}
      onCancel={(event) => isSending && event.preventDefault()}
      // A browser lets a second Escape through whatever the page says.
      onClose={() => (isSending ? dialog.current?.showModal() : onClose())}
    >
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (stage === "asking") onSubmit(new FormData(event.currentTarget));
        }}
      >
        {children}
        <div class="aside">
          <button type="button" class="button" disabled={isSending} onClick={onClose}>
            {stage === "over" ? "Close" : "Cancel"}
          </button>
          {stage !== "over" && (
            <button type="submit" class="button primary" aria-disabled={stage !== "asking"}>
              {isSending ? "Sending…" : action}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
