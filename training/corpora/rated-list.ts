// A user's own recordings: a list like `batch`'s, with optional ratings.
import { existsSync } from "node:fs";
import { listedPath, parseDecimal, readTable, type TableRow } from "../../host/read-table.js";
import { UtterkitError, located } from "../../sdk/errors.js";
import { findTokens } from "../../sdk/prompt/tokens.js";
import { adultAge, type Clip } from "./clip.js";
import { evidentScale, type RatingScale, showScale, toTen } from "./rating-scale.js";

export interface RatedList {
  /** Ratings are from 0 to 10. Without a `speaker` column, each recording is its own speaker. */
  clips: Clip[];
  namesSpeakers: boolean;
  /** The scales that the list's ratings were read on. */
  scales: { sentences?: RatingScale; words?: RatingScale };
}

const required = ["id", "audio", "text"] as const;
const sentenceColumns = ["overall", "accuracy", "fluency", "prosody"] as const;
const optional = ["speaker", "age", "gender", "words", ...sentenceColumns] as const;
const aliases = {
  overall: ["total", "rating", "score", "mark", "sentence rating", "sentence score"],
  prosody: ["prosodic"],
  words: ["word ratings", "word rating", "word scores", "word levels"],
  gender: ["sex"],
};

type Row = TableRow<(typeof required)[number], (typeof optional)[number]>;

function fault({ where }: Row, cause: string): UtterkitError {
  return new UtterkitError("bad-input", `${where}: ${cause}`);
}

function wordsOf(row: Row): string[] {
  try {
    return findTokens(row.cells.text).map(({ text }) => text);
  } catch (error) {
    throw located(row.where, error);
  }
}

/** A comma may be a separator or a decimal mark: the number of words decides. */
function wordRatings(row: Row): number[] {
  const cell = row.cells.words?.replace(/^\[|\]$/g, "");
  if (!cell) return [];
  const { length } = wordsOf(row);
  const readings = [/,?[\s;|]+/, /[\s;|,]+/].map((separator) => cell.split(separator).filter(Boolean));
  const ratings = readings.find((reading) => reading.length === length);
  if (ratings) return ratings.map((rating) => parseDecimal(rating, row.where));
  throw fault(
    row,
    `its text has ${length} words, and "${cell}" is not as many ratings. Rate each word, with spaces between.`,
  );
}

function sentenceRatings({ cells, where }: Row): [(typeof sentenceColumns)[number], number][] {
  return sentenceColumns.flatMap((column) => (cells[column] ? [[column, parseDecimal(cells[column], where)]] : []));
}

function person({ cells, where }: Row): Pick<Clip, "age" | "child" | "gender"> {
  const age = cells.age ? parseDecimal(cells.age, where) : undefined;
  const said = cells.gender ?? "";
  const gender = /^(f|female|girl|woman)$/i.test(said)
    ? "female"
    : /^(m|male|boy|man)$/i.test(said)
      ? "male"
      : undefined;
  return { age, child: age === undefined ? undefined : age < adultAge, gender };
}

/** Reads a list. Without `scale`, sentence and word ratings are each taken on the scale that they make evident. */
export async function readRatedList(path: string, scale?: RatingScale): Promise<RatedList> {
  const rows = await readTable(path, { required, optional, aliases });
  if (rows.length === 0) throw new UtterkitError("bad-input", `${path} lists no recordings. Give each one a row.`);
  const [sentences, words] = [rows.map(sentenceRatings), rows.map(wordRatings)];
  const scaleOf = (ratings: number[], kind: string): RatingScale | undefined =>
    ratings.length === 0 ? undefined : (scale ?? evidentScale(ratings, `${path}: the ${kind} ratings`));
  const scales = {
    sentences: scaleOf(
      sentences.flat().map(([, rating]) => rating),
      "sentence",
    ),
    words: scaleOf(words.flat(), "word"),
  };
  const namesSpeakers = rows.some(({ cells }) => cells.speaker);

  const seen = new Set<string>();
  const clips = rows.map((row, index): Clip => {
    const { id, text, speaker } = row.cells;
    const empty = [...required, ...(namesSpeakers ? ["speaker" as const] : [])].find((column) => !row.cells[column]);
    if (empty) throw fault(row, `its "${empty}" is empty. Fill it in.`);
    if (seen.has(id)) throw fault(row, `the id "${id}" is used twice. Give each recording its own.`);
    seen.add(id);
    const audio = listedPath(path, row.cells.audio);
    if (!existsSync(audio))
      throw fault(row, `there is no file "${row.cells.audio}". Give its path from the list's folder.`);

    const convert = (rating: number, from: RatingScale): number => {
      if (rating >= from[0] && rating <= from[1]) return toTen(rating, from);
      throw fault(row, `the rating ${rating} is outside the scale of ${showScale(from)}. Correct it, or --scale.`);
    };
    const rated = sentences[index].map(([column, rating]) => [
      column === "overall" ? "total" : column,
      convert(rating, scales.sentences!),
    ]);
    const texts = wordsOf(row);
    const ratedWords = words[index].map((rating, word) => {
      const total = convert(rating, scales.words!);
      return { text: texts[word], accuracy: total, total };
    });
    return {
      id,
      audio,
      text,
      // Typed names: "Amy" and "amy" must not fall on both sides of a split.
      speaker: speaker ? speaker.normalize().toLowerCase() : id,
      native: false,
      ...person(row),
      sentence: rated.length > 0 ? (Object.fromEntries(rated) as Clip["sentence"]) : undefined,
      words: ratedWords.length > 0 ? ratedWords : undefined,
    };
  });
  return { clips, namesSpeakers, scales };
}

/** For the user to check: how the list was understood. */
export function describeList({ clips, namesSpeakers, scales }: RatedList): string {
  const speakers = namesSpeakers ? ` by ${new Set(clips.map(({ speaker }) => speaker)).size} speakers` : "";
  const ratings = Object.entries(scales).flatMap(([kind, scale]) =>
    scale ? `${kind} rated from ${showScale(scale)}` : [],
  );
  return `${clips.length} recordings${speakers}, ${ratings.join(", ") || "not rated"}`;
}
