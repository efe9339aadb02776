import { expect, test } from "vitest";
import { linePlot, scatterPlot } from "../../../training/plots/svg.js";

const axes = { title: "<script> & co", x: "x", y: "y" };

test("puts the least and the greatest point in opposite corners, and labels stay text", () => {
  const svg = scatterPlot(axes, [
    {
      label: "a",
      points: [
        [0, 0],
        [8, 4],
        [NaN, 1],
      ],
    },
  ]);
  expect(svg.match(/cx="[^"]+" cy="[^"]+"/g)).toEqual(['cx="64.0" cy="350.0"', 'cx="620.0" cy="60.0"']);
  expect(svg).not.toContain("<script>");
});

test("draws empty and constant data", () => {
  const plots = [linePlot(axes, []), linePlot(axes, [{ label: "a", points: [[1, 1]] }])];
  expect(plots.join()).not.toMatch(/NaN|Infinity|undefined/);
});
