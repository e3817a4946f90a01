/** What Python sends. `cartlab.figures.views` and `cartlab.figures.scene` explain each field. */

export type Value = string | number | boolean | null | number[] | string[];
export type State = Record<string, Value>;
export type Patch = State | null;

export type Tone = number | "ink" | "muted" | "accent" | "value";
export type Look = "" | "marked" | "muted";
export type PointStyle = "solid" | "faint" | "ringed";
export type Shown = { text: string; working?: string };

export type Axis = {
  label: string;
  min: number;
  max: number;
  format: "number" | "whole" | "percent" | "year";
  log: boolean;
  ticks: number[] | null;
  names: string[] | null;
};
export type Drag = {
  x: string | null;
  y: string | null;
  point: string | null;
  each: string | null;
};
export type Line = {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  style: string;
  label: string;
  grip: number;
};
export type Mark = { x: number; y: number; label: string; tone: Tone };
export type Region = {
  corners: [number, number][];
  tone: Tone;
  strength: number;
  label: string;
  link: string;
  look: Look;
};
export type Points = {
  x: number[];
  y: number[];
  tone: number[];
  link: string[];
  style: PointStyle;
  strength: number[] | null;
};
export type Chart = {
  x: Axis;
  y: Axis;
  lines: Line[];
  marks: Mark[];
  drag: Drag | null;
  bare?: boolean;
};
export type Grid = { columns: number; tone: string; strength: string };
export type Plane = Chart & {
  type: "plane";
  points: Points[];
  regions: Region[];
  grid: Grid | null;
};

export type Series = {
  label: string;
  x: number[];
  y: number[];
  tone: Tone;
  style: "line" | "dashed" | "dots" | "dotted-line" | "steps" | "area" | "bars";
  low: number[] | null;
  high: number[] | null;
  width: number | null;
};
export type Curves = Chart & {
  type: "curves";
  series: Series[];
  bands: { start: number; end: number; label: string }[];
  stops: { x: number; set: Patch }[];
};

type Item = { link: string; look: Look; set: Patch };
export type TreeNode = Item & {
  answer: string;
  label: string;
  detail: string;
  tone: Tone | null;
  mix: [number, number][];
  working: string;
  hidden: number;
  brief: string;
  branch_look: Look | null;
};
export type Tree = { type: "tree"; nodes: TreeNode[]; trace: boolean };

export type Bars = {
  type: "bars";
  bars: (Item & { label: string; parts: [Tone, number][]; value: Shown })[];
  max: number;
};
export type Dots = {
  type: "dots";
  bags: {
    label: string;
    dots: { id: number; tone: number; look: Look; set: Patch }[];
    value: Shown;
    value_label: string;
  }[];
  capacity: number;
};
export type Table = {
  type: "table";
  columns: string[];
  rows: (Item & { cells: Shown[]; tone: number | null })[];
  align: string;
};
export type Parallel = {
  type: "parallel";
  axes: Axis[];
  rows: number[][];
  tone: number[];
  link: string[];
  cut: { axis: number; value: number; label: string; control: string | null } | null;
};
export type Matrix = {
  type: "matrix";
  rows: string[];
  columns: string[];
  cells: { value: Shown; note: string; tone: Tone; strength: number; link: string }[][];
};
export type Listing = { type: "listing"; lines: string[]; marked: number | null; links: string[] };

export type Paper = {
  type: "paper";
  parts: { heading: string; text: string; view: View | null; room: number }[];
};

export type View =
  Paper | Plane | Curves | Tree | Bars | Dots | Table | Parallel | Matrix | Listing;

export type Panel = {
  title: string;
  view: View;
  width: number;
  height: number;
  rows: number;
  phone_height: number | null;
  phone_width: number;
};

export type Scene = {
  panels: Panel[];
  summary: string;
  readouts: { label: string; value: Shown }[];
  legend: { label: string; tone: Tone; style: PointStyle }[];
  actions: { label: string; set: Patch }[];
  facts: Record<string, unknown>;
  progress: number | null;
  text: string;
};

export type Answer = { scene: Scene } | { refusal: string };
