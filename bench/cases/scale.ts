import type { Bench } from "../bench.js";
import { runNode, runSideBySide, utterkit } from "../process.js";
import { type Table, figure, target, times } from "../table.js";

export default async function run(bench: Bench): Promise<Table[]> {
  const [pack] = bench.packs;
  function batch(rounds: number, jobs: number): { speed: number; peakMb: number; row: Table["rows"][0] } {
    const files = rounds * bench.recordings.length;
    const list = bench.list(bench.recordings, files);
    const { seconds, peakMb } = runNode([utterkit, "batch", list.path, "--jobs", `${jobs}`, "--pack", pack]);
    const speed = list.seconds / seconds;
    return { speed, peakMb, row: [files, jobs, seconds, times(speed), peakMb] };
  }
  async function shards(rounds: number): Promise<{ speed: number; row: Table["rows"][0] }> {
    const files = rounds * bench.recordings.length;
    const list = bench.list(bench.recordings, files);
    const call = [utterkit, "batch", list.path, "--jobs", "1", "--pack", pack, "--shard"];
    const seconds = await runSideBySide(["0/2", "1/2"].map((shard) => [...call, shard]));
    const speed = list.seconds / seconds;
    return { speed, row: [files, "2 shards", seconds, times(speed), ""] };
  }
  const [few, one, two, apart, many] = [batch(4, 2), batch(10, 1), batch(10, 2), await shards(10), batch(40, 2)];
  const [gain, growth] = [two.speed / one.speed, many.peakMb / few.peakMb];
  return [
    {
      title: `Long lists, \`${pack}\``,
      columns: ["Files", "Jobs", "Seconds", "Real time", "Peak memory, MB", "Ratio", "Target"],
      rows: [
        [...one.row, "", ""],
        [...two.row, `${times(gain)} the speed of one job`, target(gain, "≥", 1.8, "×")],
        [...apart.row, `${times(apart.speed / one.speed)} the speed of one job`, ""],
        [...few.row, "", ""],
        [...many.row, `${times(growth)} the memory of the row above`, target(growth, "≤", 1.2, "×")],
      ],
      note: `The lists go round the same ${figure(bench.recordings.length)} files, each read and scored anew. The shards are two processes side by side, and show what the machine's two cores allow.`,
    },
  ];
}
