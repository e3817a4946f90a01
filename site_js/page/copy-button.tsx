import { useState } from "preact/hooks";

type Props = { label: string; text(): string; onCopy?(): void };

export function CopyButton({ label, text, onCopy }: Props) {
  const [copied, setCopied] = useState("");
  async function copy() {
    onCopy?.();
    try {
      await navigator.clipboard.writeText(text());
      setCopied(text());
    } catch {
      prompt(label, text()); // pages on plain HTTP have no clipboard
    }
  }
  const isCopied = copied && copied === text();
  return (
    <button type="button" class="cart-copy" onClick={copy} onBlur={() => setCopied("")}>
      <span style={{ visibility: isCopied ? "hidden" : "" }}>{label}</span>
      <span aria-live="polite">{isCopied && "Copied"}</span>
    </button>
  );
}
