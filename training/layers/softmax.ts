import { type Tensor, requireShape } from "./graph.js";

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** Each row's probabilities. */
export function softmax(logits: Tensor): Tensor {
  const { graph, rows, columns } = logits;
  const y = graph.output(rows, columns);
  graph.kernels.softmax(y.address, logits.address, rows, logits.rowBytes);
  return graph.record(y, [logits], (dy) => {
    for (let first = 0; first < dy.length; first += columns) {
      let dot = 0;
      for (let i = first; i < first + columns; i++) dot += dy[i] * y.data[i];
      for (let i = first; i < first + columns; i++) dy[i] = (dy[i] - dot) * y.data[i];
    }
    logits.receive(dy);
  });
}

export interface CrossEntropy {
  /** The mean over the labelled rows, in nats. */
  loss: number;
  /** The rows with a label, and those of them whose largest logit is the label's. */
  counted: number;
  correct: number;
}

/** Adds the gradient of `weight` × the mean loss to the logits'. A row labelled −1 is left out. */
export function softmaxCrossEntropy(logits: Tensor, labels: ArrayLike<number>, weight = 1): CrossEntropy {
  const { graph, rows, columns } = logits;
  requireShape(logits, labels.length, columns);
  let [counted, correct, loss] = [0, 0, 0];
  for (let row = 0; row < rows; row++) if (labels[row] >= 0) counted++;
  const share = weight / Math.max(counted, 1);
  const gradient = graph.arena.take(rows * columns);
  graph.kernels.softmax(gradient.byteOffset, logits.address, rows, logits.rowBytes);
  for (let row = 0, first = 0; row < rows; row++, first += columns) {
    if (!(labels[row] < columns)) throw new RangeError(`There is no class ${labels[row]} among ${columns}.`);
    if (labels[row] < 0) {
      gradient.fill(0, first, first + columns);
      continue;
    }
    const probability = gradient[first + labels[row]];
    let beaten = 0;
    for (let i = first; i < first + columns; i++) {
      beaten |= Number(gradient[i] > probability);
      gradient[i] *= share;
    }
    gradient[first + labels[row]] -= share;
    loss -= Math.log(probability);
    correct += 1 - beaten;
  }
  logits.receive(gradient);
  return { loss: loss / Math.max(counted, 1), counted, correct };
}

/** For a row whose class is none from `first` to before `end`. Adds the gradient of `weight` × the loss, which it gives. */
export function ruleOut(logits: Tensor, row: number, first: number, end: number, weight: number): number {
  const { columns, grad } = logits;
  const peak = Math.max(...logits.row(row));
  const odds = logits.row(row).map((logit) => Math.exp(logit - peak));
  const others = odds.slice().fill(0, first, end);
  const [all, rest] = [odds, others].map((own) => own.reduce((sum, value) => sum + value, 1e-30));
  for (let i = 0; i < columns; i++) grad[row * columns + i] += weight * (odds[i] / all - others[i] / rest);
  return Math.log(all / rest);
}
