import fc from "fast-check";
import { expect, test } from "vitest";
import { hasGaps } from "../../../host/kiosk/page/gaps.js";

const chunkMs = 2048 / 48;

/** `lateMs` says how long after its due time each chunk is made. */
function times(seconds: number, lateMs: (dueMs: number, index: number) => number) {
  return Array.from({ length: (1000 * seconds) / chunkMs }, (_, at) => 1e12 + at * chunkMs + lateMs(at * chunkMs, at));
}

test("bursts and a drifting clock are not gaps", () => {
  const drift = fc.integer({ min: -3000, max: 3000 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 600 }), fc.integer({ min: 1, max: 5 }), drift, (seconds, burst, ppm) => {
      const late = (due: number, index: number) => (due * ppm) / 1e6 + (burst - 1 - (index % burst)) * chunkMs;
      expect(hasGaps(times(seconds, late), chunkMs)).toBe(false);
    }),
    { seed: 7 },
  );
});

const pause = (lengthMs: number) => (due: number) => (due < 2000 ? 0 : Math.max(0, 2000 + lengthMs - due));

test.each([
  ["a pause that the browser's buffer covers", pause(150), false],
  ["a longer pause, though the browser catches up", pause(600), true],
  ["150 ms that never come", (due: number) => (due < 2000 ? 0 : 150), true],
  ["40 ms lost every second", (due: number) => 40 * Math.floor(due / 1000), true],
])("%s", (_, late, expected) => expect(hasGaps(times(5, late), chunkMs)).toBe(expected));
