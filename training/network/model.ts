import { Cue, NetworkBlock, ResidualBlock, networkFrames } from "../../assembly/layout/model.js";
import { statesPerPhone } from "../../assembly/layout/pack.js";
import { bandCount } from "../../assembly/layout/status.js";
import type { Block } from "../../sdk/pack.js";
import { phones } from "../../sdk/phones.js";
import type { Bands } from "../features/front-end.js";
import { affineOf, loadAffine } from "../layers/affine.js";
import {
  type DenseLayer,
  type FilterLayer,
  Graph,
  type Tensor,
  dense,
  denseLayer,
  filter3,
  filterLayer,
  layerNorm,
} from "../layers/index.js";
import { type Affine, dequantiseDense, foldInput, q8, quantiseDense, table16, tableValues } from "../packs/quantise.js";

export interface NetworkShape {
  width: number;
  dilations: number[];
}

const inputs = networkFrames * bandCount;
/** Brings normalised bands to a spread of about 1. */
const inputScale = 0.25;
const q12 = 4096;

function scaleInput(layer: Affine, scale: number): Affine {
  return foldInput(layer, new Float32Array(inputs).fill(scale), new Float32Array(inputs));
}

/** The acoustic network in floating point: the twin of assembly/acoustic/network.ts. */
export class AcousticNetwork {
  readonly graph: Graph;
  private readonly input: DenseLayer;
  private readonly residuals: { before: DenseLayer; filter: FilterLayer; after: DenseLayer }[];
  private readonly output: DenseLayer;
  private readonly cues: DenseLayer;

  constructor(
    readonly shape: NetworkShape,
    seed: number,
  ) {
    const { width, dilations } = shape;
    const graph = (this.graph = new Graph({ seed }));
    this.input = denseLayer(graph, "input", inputs, width);
    this.residuals = dilations.map((dilation, depth) => ({
      before: denseLayer(graph, `before ${depth}`, width, width),
      filter: filterLayer(graph, `filter ${depth}`, width, dilation),
      after: denseLayer(graph, `after ${depth}`, width, width, 0.5),
    }));
    this.output = denseLayer(graph, "output", width, phones.length * statesPerPhone, 0.5);
    this.cues = denseLayer(graph, "cues", width, Cue.Count, 0.1);
  }

  /** From a pack's `Section.Network`. */
  static fromBlocks(blocks: Block[], seed: number): AcousticNetwork {
    const shape = {
      width: blocks[NetworkBlock.Input].rows,
      dilations: [...tableValues(blocks[NetworkBlock.Dilations])],
    };
    const network = new AcousticNetwork(shape, seed);
    loadAffine(network.input, scaleInput(dequantiseDense(blocks[NetworkBlock.Input]), 1 / inputScale));
    loadAffine(network.output, dequantiseDense(blocks[NetworkBlock.Output]));
    loadAffine(network.cues, dequantiseDense(blocks[NetworkBlock.Cues]));
    network.residuals.forEach(({ before, filter, after }, depth) => {
      const own = blocks.slice(NetworkBlock.Count + depth * ResidualBlock.Count);
      loadAffine(before, dequantiseDense(own[ResidualBlock.Before]));
      loadAffine(after, dequantiseDense(own[ResidualBlock.After]));
      filter.taps.data.set(tableValues(own[ResidualBlock.Filter], q12).subarray(0, 3 * shape.width));
      filter.bias.data.set(tableValues(own[ResidualBlock.Filter], q8).subarray(3 * shape.width));
    });
    return network;
  }

  /** Senone scores and cues for every step of some recordings' normalised bands, one recording after another. */
  forward(recordings: readonly Bands[]): { scores: Tensor; cues: Tensor } {
    const lengths = recordings.map((bands) => Math.floor(bands.length / bandCount / 2));
    const x = this.graph.output(
      lengths.reduce((sum, steps) => sum + steps, 0),
      inputs,
    );
    const { data } = x;
    let at = 0;
    recordings.forEach((bands, i) => {
      for (let step = 0; step < lengths[i]; step++) {
        for (let frame = 2 * step - 1; frame <= 2 * step + 2; frame++) {
          const from = Math.max(0, Math.min(frame * bandCount, bands.length - bandCount));
          for (let band = 0; band < bandCount; band++) data[at++] = bands[from + band] * (inputScale / q8);
        }
      }
    });
    let stream = dense(x, this.input);
    for (const { before, filter, after } of this.residuals) {
      stream = dense(filter3(dense(layerNorm(stream), before), filter, lengths, "relu"), after, stream);
    }
    const last = layerNorm(stream);
    return { scores: dense(last, this.output), cues: dense(last, this.cues) };
  }

  blocks(): Block[] {
    const blocks: Block[] = [];
    blocks[NetworkBlock.Dilations] = table16(this.residuals.map(({ filter }) => filter.dilation));
    blocks[NetworkBlock.Input] = quantiseDense(scaleInput(affineOf(this.input), inputScale));
    blocks[NetworkBlock.Output] = quantiseDense(affineOf(this.output));
    blocks[NetworkBlock.Cues] = quantiseDense(affineOf(this.cues));
    for (const { before, filter, after } of this.residuals) {
      const table = [...filter.taps.data.map((tap) => tap * q12), ...filter.bias.data.map((bias) => bias * q8)];
      blocks.push(quantiseDense(affineOf(before)), table16(table, filter.bias.columns), quantiseDense(affineOf(after)));
    }
    return blocks;
  }
}
