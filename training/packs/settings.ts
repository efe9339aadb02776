import { Setting } from "../../assembly/layout/model.js";
import type { Block } from "../../sdk/pack.js";
import { q8, table16 } from "./quantise.js";

/** In nats, steps, probabilities and points, as `Setting` says. */
export type Settings = Record<Exclude<keyof typeof Setting, "Count">, number>;

const wholeNumbers = new Set([Setting.LeastInsertion, Setting.PoorWord, Setting.AverageWord]);
const unitOf = (setting: Setting): number => (wholeNumbers.has(setting) ? 1 : q8);
const never = 255;

/** The aligner's were chosen on validation speakers. The trainer fits the rest for each pack. */
export const defaultSettings: Settings = {
  Beam: 100,
  CostKnee: 3,
  CostSlope: 0.4,
  FillerCost: 2.2,
  FillerPenalty: 7,
  SkipPenalty: 20,
  SkipPenaltyPerWord: 5,
  LostPenaltyPerStep: 4.5,
  LostPenaltyPerWord: 25,
  RepeatPenalty: 25,
  RepeatPenaltyPerWord: 3,
  FalseStartPenalty: 22,
  SentenceJumpPenalty: 30,
  WordJumpPenalty: 45,
  LeastInsertion: 4,
  OmittedFlag: never,
  GopFloor: 16,
  QualityScale: 1,
  QualityThreshold: 1.1,
  PhoneFlag: 0.4,
  WordFlag: 0.6,
  PoorWord: 45,
  AverageWord: 85,
  HeardShare: 0.32,
};

/** Plain forced alignment, with filler speech between words only where `filler` allows it. */
export function forcedSettings(filler: boolean): Settings {
  return {
    ...defaultSettings,
    ...(filler
      ? { FillerCost: 4, FillerPenalty: 20, CostKnee: 6 }
      : { FillerCost: never, FillerPenalty: never, CostKnee: never }),
    Beam: 250,
    SkipPenalty: never,
    RepeatPenalty: never,
    FalseStartPenalty: never,
    SentenceJumpPenalty: never,
    WordJumpPenalty: never,
  };
}

const names = Array.from({ length: Setting.Count }, (_, setting) => Setting[setting] as keyof Settings);

export function settingsBlocks(settings: Settings): Block[] {
  return [table16(Int16Array.from(names, (name, setting) => Math.round(settings[name] * unitOf(setting))))];
}
