// The blocks of each pack section, in order, and the vectors that the models read and write.
// Unless a comment says otherwise, every value is Q8: 256 stands for 1.

export const fftPoints = 512;
export const windowSamples = 400;
export const hopSamples = 160;
/** The resampler's windowed sinc is stored for one side: this many zero crossings, of this many points each. */
export const sincCrossings = 12;
export const sincPointsPerCrossing = 64;
export const pitchFilterTaps = 24;

export enum FrontEndBlock {
  /** Q14. */
  Window,
  /** Cosine and sine of 2πk / 512 for k below 384, Q14. */
  Twiddles,
  /** For each FFT bin: the band that rises there (0 to 40; the one before it falls), then its share in Q12. */
  MelBank,
  /** Q14. */
  Sinc,
  /** Q14. */
  PitchFilter,
  /** The mean of each band over loud frames, from which normalisation starts. */
  BandMeans,
  Count,
}

/** `Section.Cepstra` is one dense layer from the frames around a step to its cepstra with deltas. */
export const cepstraFrames = 10;
export const cepstraCount = 40;
/** Features of a Gaussian model are clipped to five standard deviations. */
export const featureLimitQ8 = 1280;

export enum SenoneBlock {
  /** Each senone's phone. */
  Phones,
  /** What the aligner takes off each senone's score. */
  LogPriors,
  /** Its roots are phone × 2 + state. */
  Tree,
  /** For each phone, not senone: phones that can be heard for one another, such as the vowels, have the same number. */
  Kinds,
  Count,
}

/** `Section.Gmm` is a dense layer for each of these many senones, from [x, x²] to the scores of their Gaussians. */
export const senonesPerGmmBlock = 32;

/** Frames that the network's first layer reads for a step. */
export const networkFrames = 4;
export const maxLookaheadSteps = 24;

/** `Section.Network`: these, then a `ResidualBlock` for each dilation. */
export enum NetworkBlock {
  Dilations,
  Input,
  Output,
  /** It reads what `Output` reads, and gives the `Cue`s. */
  Cues,
  Count,
}

/** What the network hears in a step besides its senone. They are 0 in a pack without a network. */
export enum Cue {
  /** That a vowel has its word's main stress. */
  StressLogit,
  /** That the sound runs backwards: it has a voice's spectrum, and yet no reader made it, however poor. */
  BackwardLogit,
  /** The rest are not read. */
  Count = 8,
}

export enum ResidualBlock {
  Before,
  /** Three rows of taps in Q12, then a row of biases. */
  Filter,
  After,
  Count,
}

export const levelCount = 3;
export const qualityGaussians = 4;

/** `Section.Quality`: these, then a dense layer for each class, from [x, x²] to level × state × Gaussian. */
export enum QualityBlock {
  /** From a step's cepstra and phone costs (a quarter of each) to x. */
  Projection,
  /** Its roots are the phones. */
  Tree,
  /** For each class and level: what a segment scores before any of its steps. */
  Offsets,
  Count,
}

/** `Section.Heads` holds these once for each head. The heads' outputs are averaged. */
export enum HeadBlock {
  Input,
  /** For each phone. */
  Scales,
  Shifts,
  FirstConvolution,
  SecondConvolution,
  PhoneHidden,
  PhoneOutput,
  WordHidden,
  WordOutput,
  SpanHidden,
  SpanOutput,
  Count,
}

export const maxSpanWords = 30;
export const maxSpanPhones = 128;

/** A phone's input to the heads: these, then every phone's mean cost / 4, then every phone's mean posterior × 4. */
export enum PhoneInput {
  /** A cost is a negative log posterior. These are the expected phone's, halved. */
  MeanCost,
  LeastCost,
  MostCost,
  FirstStateCost,
  SecondStateCost,
  Margin,
  GopCost,
  MeanPosterior,
  Entropy,
  LogSteps,
  RelativeLogSteps,
  LogSilenceBefore,
  LogFillerBefore,
  LogSpeechBefore,
  LogSilenceAfter,
  MeanLevel,
  PeakLevel,
  LevelChange,
  LevelInWord,
  MeanPitch,
  PitchSlope,
  PitchInWord,
  VoicedShare,
  /** Pass 2's costs of the three levels, halved. */
  PoorCost,
  AverageCost,
  GoodCost,
  StartsWord,
  EndsWord,
  PrimaryStress,
  UnknownStress,
  LogWordPhones,
  Repeated,
  /** Filler speech that touches the word, which may be the rest of a longer one that was said in its place. */
  LogFillerJustBefore,
  LogFillerJustAfter,
  /** Filler speech where skipped words belong. */
  LogLostBefore,
  LogLostAfter,
  /** `Cue.StressLogit` halved; and the same where the prompt has the main stress, else 0. */
  HeardStress,
  StressFit,
  /** The margin summed over the phone's steps, divided by 8. */
  Misfit,
  PeakPosterior,
  Count,
}

/** What a span's output layers read after the mean and the maximum of its phones. */
export enum SpanInput {
  LogPhones,
  /** The rest are 0. */
  Count = 4,
}

/** Each output layer has 8 outputs. Scores and errors run from 0 to 1. */
export const headOutputs = 8;

export enum PhoneOutput {
  Score,
  MispronouncedLogit,
}

export enum WordOutput {
  Score,
  Accuracy,
  WrongStressLogit,
  ExpectedError,
  OmittedLogit,
  /** That it was mispronounced, replaced or left out. */
  FaultLogit,
}

/** The first four are in the order of `ScoreField`. */
export enum SpanOutput {
  Overall,
  Accuracy,
  Fluency,
  Prosody,
  ExpectedError,
  OffPromptLogit,
}

/** `Section.Gate` is two dense layers, from these to a score for each `Verdict` up to `TooNoisy`. */
export enum GateInput {
  LogSpeechSteps,
  LogPromptPhones,
  LogReadPhones,
  LogGoodPhones,
  ReadShare,
  GoodShare,
  MeanCost,
  LeastCost,
  Margin,
  ClearShare,
  SqueezedShare,
  UnexplainedShare,
  SpeechShare,
  VoicedShare,
  JumpsPerWord,
  Entropy,
  SpeechOverSilence,
  PeakOverSilence,
  LoudShare,
  PhoneScore,
  /** The heads' outputs, averaged over the phones that were read. The logit is halved. */
  OffPromptLogit,
  Fluency,
  /** The rest hear how the speech sounds, whatever its words. */
  BackwardLogit,
  BestCost,
  ChangeShare,
  PauseShare,
  /** Speech grows loud faster than it dies away. */
  RisingShare,
  LevelSkew,
  Count,
}

/** `Section.Settings` is one row of these, each from 0 to 65,535. Penalties and costs are in nats. */
export enum Setting {
  Beam,
  /** A state's cost above this counts only by `CostSlope`, so that a wrong sound does not derail a word. */
  CostKnee,
  CostSlope,
  FillerCost,
  FillerPenalty,
  SkipPenalty,
  SkipPenaltyPerWord,
  /** Skipping costs this much more for each recent filler step, which may have been the skipped words, */
  LostPenaltyPerStep,
  /** but at most this for each word. */
  LostPenaltyPerWord,
  RepeatPenalty,
  RepeatPenaltyPerWord,
  FalseStartPenalty,
  SentenceJumpPenalty,
  WordJumpPenalty,
  /** In steps. */
  LeastInsertion,
  /** The probability from which a word that the aligner squeezed in counts as not read. */
  OmittedFlag,
  /** GOP is floored at minus this. */
  GopFloor,
  QualityScale,
  /** Phones count toward a word's `tpda` where their confidence is at least minus this. */
  QualityThreshold,
  /** The probability from which a phone is flagged. */
  PhoneFlag,
  /** The probability of a fault from which a word is flagged. */
  WordFlag,
  /** The scores (0 to 100, not Q8) below which a word has level 1, and level 2. */
  PoorWord,
  AverageWord,
  /** The share of its kind's posteriors from which another phone is named as heard. */
  HeardShare,
  Count,
}

/** What the trainer's build of the engine reports as it works. */
export enum Trace {
  /** A step's cepstra, then its phone costs / 4. */
  Observation,
  /** A `PathField` record. */
  Path,
  /** A word's result so far (`WordField`). A span's words come before its phones. */
  SpanWord,
  /** The span's phones, a byte each. */
  SpanPhones,
  SpanRows,
  SpanInputs,
  GateInputs,
  /** A step's senone scores. The trainer may overwrite them, to run a floating-point pass 1. */
  SenoneScores,
}

/** A step of the best path, as 16-bit values. */
export enum PathField {
  /** The phone's place in the prompt's phones, or −1 in silence, −2 in filler speech. */
  PromptPhone,
  State,
  Word,
  /** The natural log of the pitch in Hz, or 0. */
  Pitch,
  Count,
}
