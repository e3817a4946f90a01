/** A native widget for each kind of control. */

import { useRef, useState } from "preact/hooks";
import type { Control } from "../controls";
import type { State, Value } from "../scene";
import { useUniqueId } from "./unique-id";

type Props<Type> = {
  control: Extract<Control, { type: Type }>;
  value: Value;
  set(value: Value, sliding?: boolean): void;
};

type WidgetProps = { control: Control; state: State; set(patch: State, sliding?: boolean): void };

export function Widget({ control, state, set }: WidgetProps) {
  const shared = {
    value: state[control.name] ?? null,
    set: (value: Value, sliding?: boolean) => set({ [control.name]: value }, sliding),
  };
  switch (control.type) {
    case "choice":
      return <ChoiceWidget control={control} {...shared} />;
    case "number":
      return <Slider control={control} {...shared} />;
    case "toggle":
      return <Toggle control={control} {...shared} />;
    case "point":
      return <PointWidget control={control} {...shared} />;
    case "heights":
      return <Heights control={control} {...shared} />;
    case "moves":
      return <Moves control={control} {...shared} />;
  }
}

const MOST_LETTERS_IN_A_ROW = 34;

function ChoiceWidget({ control, value, set }: Props<"choice">) {
  const id = useUniqueId();
  const letters = control.options.map(([, label]) => label).join("  ").length;
  if (letters > MOST_LETTERS_IN_A_ROW) {
    return (
      <div class="cart-control" data-control={control.name}>
        <label for={id}>{control.label}</label>
        <select id={id} value={String(value)} onChange={(event) => set(event.currentTarget.value)}>
          {control.options.map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      </div>
    );
  }
  return (
    <fieldset class="cart-control" data-control={control.name}>
      <legend>{control.label}</legend>
      <div class="cart-segments">
        {control.options.map(([option, label]) => (
          <label key={option}>
            <input
              type="radio"
              name={`${id}-${control.name}`}
              value={option}
              checked={option === value}
              onChange={() => set(option)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function Slider({ control, value, set }: Props<"number">) {
  const id = useUniqueId();
  const { min, max, step, buttons } = control;
  const now = Number(value);
  const shown = withUnit(control.unit, now);
  const stepButton = (label: string, to: number) => (
    <button
      type="button"
      class="cart-button"
      aria-disabled={to < min || to > max}
      onClick={() => to >= min && to <= max && set(Number(to.toFixed(10)))}
    >
      {label}
    </button>
  );
  return (
    <div
      class={`cart-control cart-slider ${buttons ? "has-buttons" : ""}`}
      data-control={control.name}
    >
      <div class="cart-slider-label">
        <label for={id}>{control.label}</label>
        {!control.typed && <span aria-hidden="true">{shown}</span>}
      </div>
      <div class="cart-control-row">
        {buttons && stepButton(buttons[0], now - step)}
        <input
          id={id}
          {...(control.typed ? { type: "number" } : { type: "range", "aria-valuetext": shown })}
          min={min}
          max={max}
          step={step}
          value={now}
          onInput={({ currentTarget: input }) =>
            input.value && set(input.valueAsNumber, !control.typed)
          }
        />
        {buttons && stepButton(buttons[1], now + step)}
      </div>
    </div>
  );
}

function withUnit(unit: string, value: number): string {
  return unit.replace("{}", () => EVERY_DIGIT.format(value).replace("-", "−"));
}

const EVERY_DIGIT = new Intl.NumberFormat("en", { maximumFractionDigits: 10 });

function Toggle({ control, value, set }: Props<"toggle">) {
  return (
    <label class="cart-control cart-toggle" data-control={control.name}>
      <input
        type="checkbox"
        checked={value === true}
        onChange={(event) => set(event.currentTarget.checked)}
      />
      {control.label}
    </label>
  );
}

function PointWidget({ control, value, set }: Props<"point">) {
  const point = Array.isArray(value) ? value.map(Number) : null;
  return (
    <fieldset class="cart-control" data-control={control.name}>
      <legend>{control.label}</legend>
      <div class="cart-control-row">
        {["x", "y"].map((axis, index) => (
          <input
            key={axis}
            type="number"
            aria-label={`${control.label}: ${axis}`}
            placeholder={axis}
            min={control.min}
            max={control.max}
            step={control.step}
            // Left alone while it is being typed in, and reset whenever the state moves on.
            ref={(input) => {
              const text = String(point?.[index] ?? "");
              if (input && input.dataset.shown !== text) input.value = input.dataset.shown = text;
            }}
            onChange={({ currentTarget: input }) => {
              if (input.value === "") set(control.default);
              else set((point ?? [0, 0]).with(index, input.valueAsNumber));
            }}
          />
        ))}
        {control.default === null && (
          <button
            type="button"
            class="cart-button"
            aria-label="Remove the point"
            aria-disabled={!point}
            onClick={() => set(null)}
          >
            ×
          </button>
        )}
      </div>
    </fieldset>
  );
}

/** Choose a point, then slide it. Dragging one chooses it too. */
function Heights({ control, value, set }: Props<"heights">) {
  const heights = Array.isArray(value) ? value.map(Number) : [];
  const [, redraw] = useState(0);
  const seen = useRef({ heights, chosen: 0 });
  const moved = heights.findIndex((height, place) => height !== seen.current.heights[place]);
  const chosen = moved < 0 ? seen.current.chosen : moved;
  seen.current = { heights, chosen };
  return (
    <fieldset class="cart-control cart-slider has-buttons" data-control={control.name}>
      <legend>{`${control.label}: ${withUnit(control.unit, heights[chosen] ?? 0)}`}</legend>
      <div class="cart-control-row">
        <select
          aria-label="Which point"
          value={chosen}
          onChange={({ currentTarget: { selectedIndex } }) => {
            seen.current.chosen = selectedIndex;
            redraw((turn) => turn + 1);
          }}
        >
          {heights.map((_, place) => (
            <option key={place} value={place}>
              {control.names[place]}
            </option>
          ))}
        </select>
        <input
          type="range"
          aria-label={`${control.label}: ${control.names[chosen]}`}
          aria-valuetext={withUnit(control.unit, heights[chosen] ?? 0)}
          min={control.min}
          max={control.max}
          step={control.step}
          value={heights[chosen]}
          onInput={(event) => set(heights.with(chosen, event.currentTarget.valueAsNumber), true)}
        />
      </div>
    </fieldset>
  );
}

function Moves({ control, value, set }: Props<"moves">) {
  const moves = Array.isArray(value) ? value.map(String) : [];
  const shorten = (label: string, keep: number) => (
    <button
      type="button"
      class="cart-button"
      aria-disabled={!moves.length}
      onClick={() => set(moves.slice(0, keep))}
    >
      {label}
    </button>
  );
  return (
    <fieldset class="cart-control" data-control={control.name}>
      <legend>{`${control.label}: ${moves.length}`}</legend>
      <div class="cart-control-row">
        {shorten("Undo", -1)}
        {shorten("Clear", 0)}
      </div>
    </fieldset>
  );
}
