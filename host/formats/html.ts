// One reading as a page that needs no other file, script or network. It holds a picture of the voice, not its sound.
import type { Result } from "../../sdk/result.js";
import { type Content, Markup, markup } from "../markup.js";
import type { Audio } from "../read-audio.js";
import { textAround } from "../text-around.js";
import { drawTimeline } from "./timeline.js";

const style = new Markup(`
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 1000px; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.1rem; color: #556070; overflow-wrap: anywhere }
dl { display: flex; flex-wrap: wrap; gap: .5rem 2.2rem }
dt, footer, .key { font-size: .85rem; color: #556070 }
dd { margin: 0; font-size: 1.7rem; font-weight: 600 }
.text { font-size: 1.4rem; white-space: pre-line; overflow-wrap: anywhere; margin-bottom: .3rem }
mark { background: #fde2de; color: #96190c; text-decoration: underline wavy }
del { color: #687384 }
.refusal { background: #fff4d6; padding: .8rem 1rem }
svg { display: block; margin: 1rem 0; break-inside: avoid }
svg text { font-size: 15px; text-anchor: middle; fill: #1c2430 }
svg .score, svg .tick, svg .miscue text { font-size: 11px; fill: #434d5b }
svg .tick { text-anchor: start }
rect { fill: #dff2e3; stroke: #fff }
.mispronounced rect { fill: #f9c5be }
.miscue rect { fill: #fff0c2 }
.wave { fill: #3d6fa5 }
.edge { stroke: #9aa5b4 }
`);

function markedText({ words }: Result, text: string): Content {
  const around = textAround(text, words);
  const marked = words.map(({ text: word, error }, at) => [
    around[at],
    error === "mispronounced" ? markup`<mark>${word}</mark>` : error === "omitted" ? markup`<del>${word}</del>` : word,
  ]);
  return [marked, around.at(-1)];
}

function verdict({ scores, status, advice, wordsCorrectPerMinute }: Result): Markup {
  if (!scores) return markup`<p class="refusal"><strong>No score (${status}).</strong> ${advice}</p>`;
  const figures = Object.entries({ ...scores, "words correct a minute": wordsCorrectPerMinute ?? "–" });
  return markup`<dl>${figures.map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** `text` is the prompt and `audio` the recording that gave `result`. */
export function toHtml(result: Result, text: string, audio: Audio, title: string = "A reading"): string {
  const { pack, engine, scores } = result;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${style}</style>
<h1>${title}</h1>
${verdict(result)}
<p class="text">${markedText(result, text)}</p>
${scores && markup`<p class="key">Scores run from 0 to 100. Words are <mark>mispronounced</mark> or <del>not read</del> where so marked.</p>`}
${drawTimeline(result, audio)}
<footer>Utterkit ${engine}, pack ${pack.name} ${pack.version}</footer>
</html>
`.source;
}
