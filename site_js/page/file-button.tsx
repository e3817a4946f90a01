type Props = { label: string; accept: string; onFile(file: File): void; kind?: string };

/** A file field that looks like a button. The same file can be chosen twice in a row. */
export function FileButton({ label, accept, onFile, kind = "" }: Props) {
  return (
    <label class={`cart-button cart-file ${kind}`}>
      {label}
      <input
        type="file"
        accept={accept}
        onChange={({ currentTarget: input }) => {
          const [file] = input.files ?? [];
          if (file) onFile(file);
          input.value = "";
        }}
      />
    </label>
  );
}
