// The acoustic network's steps, which take most of the time of `train`.
import { bandCount, stepMs } from "../../assembly/layout/status.js";
import { AdamW, softmaxCrossEntropy } from "../../training/layers/index.js";
import { median } from "../../training/metrics/index.js";
import { AcousticNetwork, type NetworkShape } from "../../training/network/model.js";
import { recipes } from "../../training/pipeline/recipes.js";
import { createRandom, uniform } from "../../training/random.js";
import { type Table, figure, times } from "../table.js";

const [pieces, stepsPerPiece] = [8, 256];
const stepSeconds = stepMs / 1000;
const [warmUpBatches, timedBatches] = [3, 9];

function timed(work: () => void, milliseconds: number[]): void {
  const started = performance.now();
  work();
  milliseconds.push(performance.now() - started);
}

function row(name: string, shape: NetworkShape): Table["rows"][0] {
  const random = createRandom("bench");
  const batch = Array.from({ length: pieces }, () =>
    Int16Array.from({ length: 2 * stepsPerPiece * bandCount }, () => uniform(random, -1024, 1024)),
  );
  const labels = Array.from({ length: pieces * stepsPerPiece }, (_, step) => (step >> 2) % 64);
  const network = new AcousticNetwork(shape, 1);
  const { graph } = network;
  const optimiser = new AdamW(graph.parameters, { weightDecay: 0.05, clipNorm: 2 });
  const [forward, backward, update]: number[][] = [[], [], []];
  for (let done = 0; done < warmUpBatches + timedBatches; done++) {
    graph.begin("training");
    timed(() => softmaxCrossEntropy(network.forward(batch).scores, labels), forward);
    timed(() => graph.backward(), backward);
    timed(() => optimiser.step(1e-3), update);
  }
  const medians = [forward, backward, update].map((each) => median(each.slice(warmUpBatches)));
  const batchSeconds = medians.reduce((sum, milliseconds) => sum + milliseconds) / 1000;
  const parameters = graph.parameters.reduce((sum, { data }) => sum + data.length, 0);
  return [`\`${name}\``, parameters, ...medians, times((labels.length * stepSeconds) / batchSeconds)];
}

export default function run(): Table[] {
  const audio = `${figure(pieces * stepsPerPiece * stepSeconds)} s of audio`;
  return [
    {
      title: "Training the acoustic network, one batch on one core",
      columns: ["", "Parameters", "Forward and loss, ms", "Backward, ms", "AdamW, ms", "Real time"],
      rows: Object.entries(recipes).flatMap(([name, { network }]) => (network ? [row(name, network)] : [])),
      note: `The median of ${timedBatches} batches of random bands, each standing for ${audio}. Augmentation is left out.`,
    },
  ];
}
