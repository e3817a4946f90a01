/** A field for a number. Once the reader leaves it, it shows the value that the figure uses. */

import { useLayoutEffect, useRef } from "preact/hooks";

type Props = {
  id?: string;
  label?: string;
  placeholder?: string;
  range: { min: number; max: number; step: number };
  value: number | null;
  isAllowed(value: number): boolean;
  set(value: number): void;
};

export function NumberField({ id, label, placeholder, range, value, isAllowed, set }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const beforeTyping = useRef<number | null | undefined>(undefined);
  const show = (shown: number | null) => {
    const input = field.current as HTMLInputElement;
    if (input.valueAsNumber !== shown) input.value = String(shown ?? "");
  };
  useLayoutEffect(() => show(value), [value]);

  const onInput = ({ valueAsNumber: typed }: HTMLInputElement) => {
    if (beforeTyping.current === undefined) beforeTyping.current = value;
    if (isAllowed(typed)) set(typed);
  };
  /** On the way to a refused 15 the reader typed 1, which was taken. That is undone. */
  const onDone = ({ valueAsNumber: typed }: HTMLInputElement) => {
    const before = beforeTyping.current ?? value;
    beforeTyping.current = undefined;
    if (isAllowed(typed)) return;
    if (before !== null) set(before);
    if (!Number.isNaN(typed)) set(typed); // to be refused, with the reason
    show(before);
  };
  return (
    <input
      ref={field}
      id={id}
      type="number"
      aria-label={label}
      placeholder={placeholder}
      min={range.min}
      max={range.max}
      step={range.step}
      onInput={(event) => onInput(event.currentTarget)}
      onChange={(event) => onDone(event.currentTarget)}
    />
  );
}
