import { useUniqueId } from "../figure/unique-id";

type Props = {
  label: string;
  value: string;
  /** Each is a value, or a value with the words to show for it. */
  options: (string | [value: string, words: string])[];
  onPick(value: string): void;
};

export function Select({ label, value, options, onPick }: Props) {
  const id = useUniqueId();
  return (
    <div class="cart-control">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map((option) => {
          const [its, words] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={its} value={its}>
              {words || "(missing)"}
            </option>
          );
        })}
      </select>
    </div>
  );
}
