import { HeadBlock, PhoneOutput, SpanInput, SpanOutput, WordOutput, headOutputs } from "../../assembly/layout/model.js";
import type { Block } from "../../sdk/pack.js";
import { phones } from "../../sdk/phones.js";
import { affineOf, loadAffine } from "../layers/affine.js";
import * as layers from "../layers/index.js";
import { phoneInputWidth } from "../packs/draft.js";
import { dequantiseDense, q8, quantiseDense, table16, tableValues } from "../packs/quantise.js";
import type { Example } from "./example.js";
import { type Standardiser, foldStandardiser, standardise, unfoldStandardiser } from "./standardise.js";

const { add, concatColumns, dense, dropout, gatherRows, mul, relu, segmentMax, segmentMean, unfold3 } = layers;

/** A row of `headOutputs` for each phone, word and span of some examples. */
export type HeadOutputs<T = Float32Array> = Record<"phones" | "words" | "spans", T>;

export interface HeadShape {
  width: number;
  standardiser: Standardiser;
}

export interface Dropout {
  inputs: number;
  states: number;
}

/** What an untrained head answers: about what most learners deserve. */
const startingOutputs: [HeadBlock, Record<number, number>][] = [
  [HeadBlock.PhoneOutput, { [PhoneOutput.Score]: 0.93, [PhoneOutput.MispronouncedLogit]: -3 }],
  [
    HeadBlock.WordOutput,
    {
      [WordOutput.Score]: 0.93,
      [WordOutput.Accuracy]: 0.93,
      [WordOutput.WrongStressLogit]: -4,
      [WordOutput.OmittedLogit]: -4,
      [WordOutput.FaultLogit]: -2,
    },
  ],
  [
    HeadBlock.SpanOutput,
    { ...new Array<number>(SpanOutput.ExpectedError).fill(0.75), [SpanOutput.OffPromptLogit]: -2 },
  ],
];

const owners = (lengths: number[]): number[] => lengths.flatMap((length, i) => new Array<number>(length).fill(i));

/** One score head in floating point: the twin of assembly/score/heads.ts. */
export class Head {
  readonly graph: layers.Graph;
  private readonly layers = new Map<HeadBlock, layers.DenseLayer>();
  private readonly tables = new Map<HeadBlock, layers.Parameter>();

  constructor(
    private readonly shape: HeadShape,
    seed: number,
  ) {
    const { width } = shape;
    const graph = (this.graph = new layers.Graph({ seed, mebibytes: 128 }));
    const layer = (block: HeadBlock, inputs: number, outputs: number, gain: number): unknown =>
      this.layers.set(block, layers.denseLayer(graph, HeadBlock[block], inputs, outputs, gain));
    layer(HeadBlock.Input, phoneInputWidth, width, 0.5);
    this.tables.set(HeadBlock.Scales, graph.parameter("Scales", phones.length, width, { mean: 1 }));
    this.tables.set(
      HeadBlock.Shifts,
      graph.parameter("Shifts", phones.length, width, { deviation: 0.1, decays: true }),
    );
    for (const block of [HeadBlock.FirstConvolution, HeadBlock.SecondConvolution]) layer(block, 3 * width, width, 0.5);
    for (const block of [HeadBlock.PhoneHidden, HeadBlock.WordHidden]) layer(block, 3 * width, width, 1);
    layer(HeadBlock.SpanHidden, 2 * width + SpanInput.Count, width, 1);
    for (const [block, biases] of startingOutputs) {
      layer(block, width, headOutputs, 0.05);
      Object.assign(this.layers.get(block)!.bias.data, biases);
    }
  }

  /** From one head's part of `Section.Heads`. */
  static fromBlocks(blocks: Block[], standardiser: Standardiser, seed: number): Head {
    const head = new Head({ width: blocks[HeadBlock.Input].rows, standardiser }, seed);
    for (const [block, table] of head.tables) table.data.set(tableValues(blocks[block], q8));
    for (const [block, layer] of head.layers) {
      const stored = dequantiseDense(blocks[block]);
      loadAffine(layer, block === HeadBlock.Input ? unfoldStandardiser(stored, standardiser) : stored);
    }
    return head;
  }

  forward(examples: readonly Example[], rates: Dropout = { inputs: 0, states: 0 }): HeadOutputs<layers.Tensor> {
    const { graph, shape } = this;
    const spanPhones = examples.map((example) => example.phones.length);
    const wordPhones = examples.flatMap(({ words }) => words.map((word) => word.phones.length));
    const expected = examples.flatMap((example) => [...example.phones]);
    const x = graph.output(expected.length, phoneInputWidth);
    standardise(
      shape.standardiser,
      examples.map(({ rows }) => rows),
      x.data,
    );
    const spanInputs = examples.flatMap(({ inputs }) => Array.from(inputs, (value) => value / q8));

    const apply = (block: HeadBlock, input: layers.Tensor, residual?: layers.Tensor): layers.Tensor =>
      dense(input, this.layers.get(block)!, residual);
    const embed = (block: HeadBlock): layers.Tensor => gatherRows(this.tables.get(block)!, expected);
    const predict = (hidden: HeadBlock, ...parts: layers.Tensor[]): layers.Tensor =>
      apply(hidden + 1, relu(apply(hidden, concatColumns(...parts))));
    let states = add(
      mul(apply(HeadBlock.Input, dropout(x, rates.inputs)), embed(HeadBlock.Scales)),
      embed(HeadBlock.Shifts),
    );
    for (const block of [HeadBlock.FirstConvolution, HeadBlock.SecondConvolution]) {
      states = apply(block, unfold3(dropout(relu(states), rates.states), spanPhones), states);
    }
    const [wordMeans, spanMeans] = [segmentMean(states, wordPhones), segmentMean(states, spanPhones)];
    const spanOfWord = owners(examples.map(({ words }) => words.length));
    return {
      phones: predict(
        HeadBlock.PhoneHidden,
        states,
        gatherRows(wordMeans, owners(wordPhones)),
        gatherRows(spanMeans, owners(spanPhones)),
      ),
      words: predict(
        HeadBlock.WordHidden,
        wordMeans,
        segmentMax(states, wordPhones),
        gatherRows(spanMeans, spanOfWord),
      ),
      spans: predict(
        HeadBlock.SpanHidden,
        spanMeans,
        segmentMax(states, spanPhones),
        graph.input(examples.length, SpanInput.Count, spanInputs),
      ),
    };
  }

  /** From now on only the layers that give words and spans their scores learn. */
  freezeEvidence(): void {
    const learning = [HeadBlock.WordHidden, HeadBlock.WordOutput, HeadBlock.SpanHidden, HeadBlock.SpanOutput];
    for (const parameter of this.graph.parameters)
      parameter.needsGrad = learning.some((block) => parameter.name.startsWith(HeadBlock[block]));
  }

  /** Multiplies one output of an output layer, and then adds `shift`. */
  scaleOutput(block: HeadBlock, output: number, factor: number, shift: number = 0): void {
    const { weight, bias } = this.layers.get(block)!;
    weight.row(output).set(weight.row(output).map((value) => value * factor));
    bias.data[output] = bias.data[output] * factor + shift;
  }

  blocks(): Block[] {
    const { standardiser, width } = this.shape;
    const blocks: Block[] = [];
    for (const [block, table] of this.tables) blocks[block] = table16(table.data, width, q8);
    for (const [block, layer] of this.layers) blocks[block] = quantiseDense(affineOf(layer));
    // Folding spreads a row's weights too widely for 8 bits.
    blocks[HeadBlock.Input] = quantiseDense(
      foldStandardiser(affineOf(this.layers.get(HeadBlock.Input)!), standardiser),
      16,
    );
    return blocks;
  }
}

const examplesPerPass = 64;

/** The heads' mean outputs, as the engine takes them. */
export function predict(heads: readonly Head[], examples: readonly Example[]): HeadOutputs {
  const rows = (count: (example: Example) => number): Float32Array =>
    new Float32Array(headOutputs * examples.reduce((sum, example) => sum + count(example), 0));
  const totals: HeadOutputs = {
    phones: rows((e) => e.phones.length),
    words: rows((e) => e.words.length),
    spans: rows(() => 1),
  };
  for (const head of heads) {
    const at = { phones: 0, words: 0, spans: 0 };
    for (let first = 0; first < examples.length; first += examplesPerPass) {
      head.graph.begin("inference");
      const outputs = head.forward(examples.slice(first, first + examplesPerPass));
      for (const level of ["phones", "words", "spans"] as const) {
        for (const value of outputs[level].data) totals[level][at[level]++] += value / heads.length;
      }
    }
  }
  return totals;
}
