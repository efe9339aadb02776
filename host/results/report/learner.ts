// One learner's part of the report: each reading, marked up.
import { phoneNamed, withoutPhones } from "../../../sdk/index.js";
import type { Paper } from "../evidence.js";
import type { MarkedItem, MarkedSitting } from "../mark-sitting.js";
import type { MarkedWord } from "../reading.js";
import { type Content, type Markup, markup } from "../../markup.js";

export const legend: Markup = markup`<p class="note">A <mark>mispronounced</mark> word has a wavy line, and an
<del>omitted</del> one is struck out. <small>/θ/ → /s/</small> is a weak sound, and what it sounded like.`;

export function who({ candidate, name }: MarkedSitting): Markup {
  return markup`<bdi>${candidate}</bdi>${name && markup` <bdi>${name}</bdi>`}`;
}

export function standing({ status }: MarkedSitting): Content {
  return { final: "Final", "needs-review": markup`<span class="doubt">Needs review</span>`, "set-aside": "Set aside" }[
    status
  ];
}

function markWord(word: string, { error, sounds }: MarkedWord): Content {
  if (error === "omitted") return markup`<del>${word}</del>`;
  const notes = sounds.map(({ ipa, heard }) => {
    return markup` <small>/${ipa}/${heard && ` → /${phoneNamed(heard).ipa}/`}</small>`;
  });
  return [error === "none" ? word : markup`<mark>${word}</mark>`, notes];
}

function markedText(text: string, marked: readonly MarkedWord[]): Content {
  const between = (from: number, to?: number): string => withoutPhones(text.slice(from, to));
  let end = 0;
  const parts = marked.map((word) => {
    const before = between(end, word.offset);
    end = word.offset + word.length;
    return [before, markWord(text.slice(word.offset, end), word)];
  });
  return [parts, between(end)];
}

function itemNote({ weight, answers, counted, interruptions, review }: MarkedItem): Content {
  const notes = [
    weight !== 1 && `Weight ${weight}.`,
    answers.length === 0 && "No answer.",
    (answers.length > 1 || (answers.length === 1 && !counted)) &&
      `Readings: ${answers.map(({ scores, status }) => scores?.overall ?? status).join(", ")}.`,
    interruptions > 0 && `Interrupted ${interruptions === 1 ? "once" : `${interruptions} times`}.`,
    review && `Marked by a teacher; the machine gave ${counted?.scores?.overall ?? "no score"}.`,
  ].filter(Boolean);
  return notes.length > 0 && markup`<div class="note">${notes.join(" ")}</div>`;
}

export function learnerSection(sitting: MarkedSitting, paper: Paper, anchor: string): Markup {
  const { total, grade, machineTotal, source, at, items, reviews } = sitting;
  const rows = items.map((item, index) => {
    const text = markedText(paper.items[index].text, item.counted?.marked ?? []);
    return markup`<tr><td>${index + 1}<td>${text}${itemNote(item)}<td class="n">${item.mark ?? "–"}`;
  });
  const reviewNotes = reviews.map(({ item, mark, reason, at, signer }) => {
    const what = item === null ? "the total" : `item ${item + 1}`;
    return markup`<p class="note">On ${at.slice(0, 10)}, key ${signer} gave ${what} ${mark}: <bdi>${reason}</bdi>`;
  });
  const machine = reviews.length > 0 && ` (the machine's: ${machineTotal ?? "none"})`;
  return markup`<section class="learner" id="${anchor}"><h4>${who(sitting)}</h4>
<p>Total ${total ?? "–"}${machine} · ${grade !== null && `${grade} · `}${standing(sitting)} ·
<span class="note">${source}, ${at.slice(0, 16).replace("T", " ")} UTC</span>
<table><thead><tr><th style="width:2.5rem">Item<th>Reading<th class="n">Mark<tbody>${rows}</table>${reviewNotes}</section>\n`;
}
