export interface Series {
  label: string;
  points: (readonly [number, number])[];
}

export interface Axes {
  title: string;
  x: string;
  y: string;
}

type Place = (x: number, y: number) => [string, string];

const [width, height] = [640, 400];
const [left, right, top, bottom] = [64, 620, 60, 350];
const colours = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#555555"]; // safe for colour-blind readers
const colour = (index: number): string => colours[index % colours.length];

function text(x: number | string, y: number | string, content: string, attributes: string = ""): string {
  const escaped = content.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

function extent(values: number[]): [number, number] {
  const sorted = Float64Array.from(values).sort();
  const [low = 0, high = 1] = [sorted.at(0), sorted.at(-1)];
  return low < high ? [low, high] : [low - 0.5, high + 0.5];
}

/** Round numbers that span `values`. */
function ticks(values: number[]): number[] {
  const [low, high] = extent(values);
  const decade = 10 ** Math.floor(Math.log10((high - low) / 8));
  const step = decade * ([1, 2, 5].find((factor) => (high - low) / (decade * factor) <= 8) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) =>
    Number(((first + i) * step).toPrecision(6)),
  );
}

function chart(axes: Axes, series: Series[], draw: (points: [string, string][], paint: string) => string): string {
  const finite = series.map(({ points }) => points.filter((point) => point.every(Number.isFinite)));
  const [xs, ys] = [0, 1].map((axis) => ticks(finite.flat().map((point) => point[axis])));
  const along = (value: number, marks: number[], from: number, to: number): string =>
    (from + ((to - from) * (value - marks[0])) / (marks[marks.length - 1] - marks[0])).toFixed(1);
  const place: Place = (x, y) => [along(x, xs, left, right), along(y, ys, bottom, top)];
  const middle = 'text-anchor="middle"';
  let legendX = left;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    text(left, 22, axes.title, 'font-size="15" font-weight="bold"'),
    text((left + right) / 2, height - 12, axes.x, middle),
    text(-(top + bottom) / 2, 16, axes.y, `${middle} transform="rotate(-90)"`),
    ...xs.map((x) => text(place(x, 0)[0], bottom + 18, String(x), middle)),
    ...ys.flatMap((y) => [
      `<path d="M${left} ${place(0, y)[1]}H${right}" stroke="#ddd"/>`,
      text(left - 6, place(0, y)[1], String(y), 'text-anchor="end" dy="4"'),
    ]),
    ...series.flatMap(({ label }, index) => {
      const legend = text(legendX, 44, `● ${label}`, `fill="${colour(index)}"`);
      legendX += 7 * label.length + 26;
      return [
        legend,
        draw(
          finite[index].map(([x, y]) => place(x, y)),
          colour(index),
        ),
      ];
    }),
    "</svg>\n",
  ].join("\n");
}

export function scatterPlot(axes: Axes, series: Series[]): string {
  return chart(axes, series, (points, paint) => {
    const dots = points.map(([x, y]) => `<circle cx="${x}" cy="${y}" r="3"/>`);
    return `<g fill="${paint}" fill-opacity="0.65">${dots.join("")}</g>`;
  });
}

export function linePlot(axes: Axes, series: Series[]): string {
  return chart(
    axes,
    series,
    (points, paint) => `<polyline points="${points.join(" ")}" fill="none" stroke="${paint}" stroke-width="2"/>`,
  );
}
