import { QualityBlock } from "../layout/model";
import { Section } from "../layout/pack";
import { blockRows, phoneCount } from "../pack/blocks";

/** The phone count, rounded up for the vector kernels. */
export function paddedPhones(pack: usize): i32 {
  return (phoneCount(pack) + 7) & ~7;
}

export function qualityDimensions(pack: usize): i32 {
  return blockRows(pack, Section.Quality, QualityBlock.Projection);
}

/** What is kept of a step until the aligner has decided where it belongs. Two byte arrays follow the fields. */
@unmanaged
export class Step {
  /** Natural log of energy, Q8. */
  level: i16;
  /** Natural log of Hz, Q8; 0 if unvoiced. */
  pitch: i16;
  loud: bool;
  phones: u8;
  /** Each `Cue`, in sixteenths. */
  stress: i8;
  backward: i8;

  static bytes(pack: usize): i32 {
    return offsetof<Step>() + paddedPhones(pack) + qualityDimensions(pack);
  }

  /** Each phone's negative log posterior, in sixteenths. */
  @inline get costs(): usize {
    return changetype<usize>(this) + offsetof<Step>();
  }

  /** Pass 2's features, signed, in sixteenths. */
  @inline get features(): usize {
    return this.costs + this.phones;
  }

  @inline costQ8(phone: i32): i32 {
    return (<i32>load<u8>(this.costs + phone)) << 4;
  }
}
