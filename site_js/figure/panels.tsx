/** Lay a scene's views out, and link what the reader points at across them. */

import { Component, type FunctionComponent } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { appearance } from "../page/appearance";
import type { Panel, Paper, Scene, View } from "../scene";
import { BarsView } from "../views/bars";
import { CurvesView } from "../views/curves";
import { DotsView } from "../views/dots";
import { ListingView } from "../views/listing";
import { MatrixView } from "../views/matrix";
import { ParallelView } from "../views/parallel";
import { PlaneView } from "../views/plane";
import { TableView } from "../views/table";
import { TreeView } from "../views/tree";
import { useUnchanged } from "../views/unchanged";
import type { FigureInput, Size, ViewProps } from "../views/view";

const VIEWS: { [V in View as V["type"]]: FunctionComponent<ViewProps<V>> } = {
  plane: PlaneView,
  curves: CurvesView,
  tree: TreeView,
  bars: BarsView,
  dots: DotsView,
  table: TableView,
  parallel: ParallelView,
  matrix: MatrixView,
  listing: ListingView,
  paper: PaperView,
};

/**
 * `look` changes when fonts or colours do, which canvases and measured labels must follow. It is
 * null while the figure is not worth drawing yet; the panels then only hold their places.
 */
type Props = { scene: Scene; input: FigureInput; look: number | null };

export class Panels extends Component<Props, { pointed: string }> {
  override state = { pointed: "" };

  override shouldComponentUpdate({ scene, look }: Props, { pointed }: { pointed: string }) {
    return scene !== this.props.scene || look !== this.props.look || pointed !== this.state.pointed;
  }

  #point = (pointed: string) => this.setState({ pointed });

  render() {
    const { scene, input, look } = this.props;
    return (
      <div class="cart-panels">
        {scene.panels.map((panel, place) => (
          <Frame
            key={`${place} ${panel.view.type}`}
            panel={panel}
            look={look}
            input={input}
            pointed={this.state.pointed}
            point={this.#point}
          />
        ))}
      </div>
    );
  }
}

function PaperView({ view, size: _, ...shared }: ViewProps<Paper>) {
  return (
    <div class="cart-paper">
      {view.parts.map(({ heading, text, view: inner, room: height }, place) => (
        <section key={`${place} ${inner?.type}`} style={{ "--room": `${inner ? 0 : height}px` }}>
          {heading && <strong>{heading}</strong>}
          {text && <p>{text}</p>}
          {inner && (
            <Frame
              panel={{ ...WHOLE_WIDTH, view: inner, height }}
              look={appearance.version.peek()}
              {...shared}
            />
          )}
        </section>
      ))}
    </div>
  );
}

const WHOLE_WIDTH = { title: "", width: 12, rows: 1, phone_height: null, phone_width: 12 };

type FrameProps = { panel: Panel; look: number | null } & Omit<ViewProps<View>, "view" | "size">;

function Frame({ panel, look, ...shared }: FrameProps) {
  const box = useRef<HTMLDivElement>(null);
  const [measured, setSize] = useState<Size | null>(null);
  // Views repaint for a new size, so a new look gives them one.
  const size = useMemo(() => measured && { ...measured }, [measured, look]);
  const empty = look === null;
  useLayoutEffect(() => {
    if (empty) return;
    const element = box.current as HTMLDivElement;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      if (!width) return;
      setSize((old) => (old?.width === width && old.height === height ? old : { width, height }));
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, [empty]);

  const view = useUnchanged(panel.view);
  const drawn = useMemo(() => {
    const Drawn = VIEWS[view.type] as FunctionComponent<ViewProps<View>>;
    return size && <Drawn view={view} size={size} {...shared} />;
  }, [view, size, shared.input, shared.pointed]);
  const style = {
    "--columns": `${panel.width}`,
    "--phone-columns": `${panel.phone_width}`,
    "--rows": `${panel.rows}`,
    "--height": `${panel.height}px`,
    "--phone-height": `${panel.phone_height ?? panel.height}px`,
  };
  return (
    <div class="cart-panel" style={style} data-view={panel.view.type}>
      {panel.title && <div class="cart-panel-title">{panel.title}</div>}
      <div class="cart-view" ref={box} onPointerLeave={() => shared.point("")}>
        {drawn}
      </div>
    </div>
  );
}
