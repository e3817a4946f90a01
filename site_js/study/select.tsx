import { useUniqueId } from "../figure/unique-id";

type Props = { label: string; value: string; options: string[]; onPick(value: string): void };

export function Select({ label, value, options, onPick }: Props) {
  const id = useUniqueId();
  return (
    <div class="cart-control">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option} value={option}>
            {option || "(missing)"}
          </option>
        ))}
      </select>
    </div>
  );
}
