import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as L from "../../../training/layers/index.js";

const lengths = [3, 1, 0, 5];
const rows = 9;

/** Each case makes its parameters once and returns the forward pass. `x` and `z` are 9 rows of `width`. */
const cases = {
  convolution: ({ graph, x, width }) => {
    const layer = L.convolutionLayer(graph, "layer", { inputs: width, outputs: 3, kernel: 3, stride: 2, padding: 1 });
    return () => L.convolution(x(), layer, 3);
  },
  transposedConvolution: ({ graph, x, width }) => {
    const layer = L.transposedLayer(graph, "layer", { inputs: width, outputs: 3, kernel: 4, stride: 2, padding: 1 });
    return () => L.transposedConvolution(x(), layer, 3);
  },
  dense: ({ graph, x, width }) => {
    const layer = L.denseLayer(graph, "dense", width, 5);
    return () => L.dense(x(), layer);
  },
  "dense onto its own input": ({ graph, x, width }) => {
    const layer = L.denseLayer(graph, "dense", width, width);
    return (input = x()) => L.dense(input, layer, input);
  },
  add:
    ({ x, z }) =>
    (input = x()) =>
      L.add(L.add(input, z()), input),
  mul:
    ({ x, z }) =>
    (input = x()) =>
      L.mul(L.mul(input, z()), input),
  relu:
    ({ x }) =>
    () =>
      L.relu(x()),
  "leaky relu":
    ({ x }) =>
    () =>
      L.relu(x(), 0.1),
  dropout:
    ({ x }) =>
    () =>
      L.dropout(x(), 0.3),
  softmax:
    ({ x }) =>
    () =>
      L.softmax(x()),
  gatherRows:
    ({ x }) =>
    () =>
      L.gatherRows(x(), [2, -1, 2, 8, 0]),
  scatterRows:
    ({ x }) =>
    () =>
      L.scatterRows(x(), [2, -1, 2, 3, 0, 0, 0, 1, 3], 5),
  concatColumns:
    ({ x, z }) =>
    (input = x()) =>
      L.concatColumns(input, z(), input),
  unfold3:
    ({ x }) =>
    () =>
      L.unfold3(x(), lengths),
  segmentMean:
    ({ x }) =>
    () =>
      L.segmentMean(x(), lengths),
  segmentMax:
    ({ x }) =>
    () =>
      L.segmentMax(x(), lengths),
};

const vectorCases = {
  layerNorm:
    ({ x }) =>
    (input = x()) =>
      L.add(L.layerNorm(input), input),
  "layerNorm with gain and bias": ({ graph, x, width }) => {
    const layer = L.normLayer(graph, "norm", width);
    return () => L.layerNorm(x(), layer);
  },
  filter3: ({ graph, x, width }) => {
    const layer = L.filterLayer(graph, "filter", width, 2);
    return () => L.filter3(x(), layer, lengths);
  },
  "a residual block": ({ graph, x, width }) => {
    const [first, second] = ["first", "second"].map((name) => L.denseLayer(graph, name, width, width));
    const filter = L.filterLayer(graph, "filter", width, 1);
    return (input = x()) =>
      L.dense(L.filter3(L.dense(L.layerNorm(input), first), filter, lengths, "relu"), second, input);
  },
};

/** Compares every parameter's gradient with a central difference of `loss`, which also seeds the backward pass. */
function expectGradients(graph, loss) {
  const evaluate = () => {
    graph.steps = 0; // the same dropout each time
    graph.begin("training");
    return loss();
  };
  const centre = evaluate();
  graph.backward();
  const gradients = graph.parameters.map((parameter) => parameter.grad.slice());
  const step = 2 ** -9;
  let [checked, total] = [0, 0];
  graph.parameters.forEach(({ data, name }, index) => {
    data.forEach((value, i) => {
      const [up, down] = [step, -step].map((change) => ((data[i] = value + change), (evaluate() - centre) / change));
      data[i] = value;
      total++;
      const tolerance = 0.01 * (1 + Math.abs(up));
      if (Math.abs(up - down) > 2 * tolerance) return; // a kink lies within the step
      checked++;
      expect(Math.abs(gradients[index][i] - (up + down) / 2), `${name}[${i}]`).toBeLessThan(1.2 * tolerance);
    });
  });
  expect(checked / total).toBeGreaterThan(0.75);
}

function setUp(seed, width) {
  const graph = new L.Graph({ seed, mebibytes: 2 });
  const [x, z] = ["x", "z"].map((name) => {
    const parameter = graph.parameter(name, rows, width, { deviation: 1 });
    return () => L.reshape(parameter, width);
  });
  return { graph, x, z, width };
}

describe.each([
  [cases, fc.integer({ min: 1, max: 9 })],
  [vectorCases, fc.constantFrom(8, 12)],
])("the gradient agrees with a finite difference", (table, widths) => {
  it.each(Object.keys(table))("%s", (name) => {
    const property = fc.property(fc.nat(), widths, (seed, width) => {
      const context = setUp(seed, width);
      const { graph } = context;
      const forward = table[name](context);
      for (const { data } of graph.parameters) data.forEach((_, i) => (data[i] += 0.2 * graph.random() - 0.1));
      expectGradients(graph, () => {
        const y = forward();
        y.grad.forEach((_, i) => (y.grad[i] = Math.sin(1 + 3 * i)));
        return y.data.reduce((sum, value, i) => sum + value * y.grad[i], 0);
      });
    });
    fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
  });
});

it("cross-entropy's gradient agrees with a finite difference", () => {
  const { graph, x } = setUp(1, 7);
  expectGradients(graph, () => 9 * L.softmaxCrossEntropy(x(), [0, 6, -1, 3, 3, 2, -1, 1, 5], 9).loss);
});

it("so does that of ruling classes out", () => {
  const { graph, x } = setUp(1, 7);
  expectGradients(graph, () => 3 * L.ruleOut(x(), 4, 2, 4, 3));
});
