// A chain of signed records in one file.
import { type KeyObject, randomBytes } from "node:crypto";
import type { Database, Statement } from "better-sqlite3";
import { candidateKey } from "../exam/roster.js";
import { openDatabase, StorageError, storageFailure } from "./database.js";
import type { Dated, Entry, SittingEntry } from "./entries.js";
import { writeReceipt } from "./receipt.js";
import { fingerprint, isSigned, type LedgerIdentity, recordHash, type Seal, sha256Hex, signText } from "./seal.js";

/** Teachers write to a ledger of their own, so a fresh copy of a booth's file never overwrites a review. */
export const ledgerFiles = { booth: "booth.sqlite", teacher: "reviews.sqlite" } as const;

export interface StoredRecord extends Seal {
  candidate: string | null;
  /** An entry as JSON in UTF-8, or null once erased. */
  content: Buffer | null;
}

const sealColumns = "number, previous, digest, signer, hash, signature";
const recordsPerRead = 200;

export class Ledger {
  readonly identity: LedgerIdentity;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  /** The hash that was signed last through this object, whose signature needs no check. */
  #ownHash = "";

  private constructor(
    readonly path: string,
    database: Database,
  ) {
    this.#database = database;
    [this.identity] = this.#rows<LedgerIdentity>("SELECT id, name FROM ledger");
    if (!this.identity) throw new StorageError("bad-input", `${path} has lost its name. Restore it from a backup.`);
  }

  /** Given `newName`, it makes the ledger if there is none. */
  static async open(path: string, newName?: string): Promise<Ledger> {
    return new Ledger(path, await openDatabase(path, newName));
  }

  #guarded<Value>(work: () => Value): Value {
    try {
      return work();
    } catch (error) {
      throw storageFailure(this.path, error);
    }
  }

  #statement(sql: string): Statement {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#database.prepare(sql));
    return this.#statements.get(sql)!;
  }

  #rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.#guarded(() => this.#statement(sql).all(...values) as Row[]);
  }

  #entries<Kind extends Entry>(clauses: string, ...values: unknown[]): Dated<Kind>[] {
    const rows = this.#rows<{ content: string }>(`SELECT content FROM records ${clauses}`, ...values);
    return rows.map(({ content }) => JSON.parse(content));
  }

  #last(): Seal | undefined {
    return this.#rows<Seal>(`SELECT ${sealColumns} FROM records ORDER BY number DESC LIMIT 1`)[0];
  }

  /** Runs `work` with no other writer. All that it appended is on disk when this returns, or none if it throws. */
  atomically<Value>(work: () => Value): Value {
    return this.#guarded(() => this.#database.transaction(work).immediate());
  }

  append(entry: Entry, key: KeyObject, keptAudio?: Int16Array): void {
    this.atomically(() => {
      const [last, signer] = [this.#last(), fingerprint(key)];
      // A signature vouches for the same key's records before it, so it must never be laid over a forgery.
      if (last?.signer === signer) {
        const isOwn = last.hash === this.#ownHash || isSigned(last.hash, last.signature, key);
        if (!isOwn || last.hash !== recordHash(this.identity, last)) {
          const advice = "Keep it for `utterkit results verify`, and use a new folder.";
          throw new StorageError("bad-input", `the last record of ${this.path} has been changed. ${advice}`);
        }
      }
      // The salt keeps the digest, which outlives an erasure, from confirming a guess at the content.
      const content = JSON.stringify({ at: new Date().toISOString(), salt: randomBytes(16).toString("hex"), ...entry });
      const seal = { number: (last?.number ?? 0) + 1, previous: last?.hash ?? "", digest: sha256Hex(content), signer };
      const hash = (this.#ownHash = recordHash(this.identity, seal));
      this.#statement(
        `INSERT INTO records VALUES
          (@number, @previous, @digest, @signer, @hash, @signature, @candidate, @step, @audioSha256, @content)`,
      ).run({
        ...seal,
        hash,
        signature: signText(hash, key),
        candidate: "candidate" in entry ? candidateKey(entry.candidate) : null,
        step: "step" in entry ? entry.step : null,
        audioSha256: entry.kind === "answer" ? entry.audio.sha256 : null,
        content,
      });
      if (keptAudio) this.#statement("INSERT INTO audio VALUES (?, ?)").run(seal.number, keptAudio);
    });
  }

  sittingOf(candidate: string): Dated<SittingEntry>[] {
    return this.#entries("WHERE candidate = ? ORDER BY step", candidateKey(candidate));
  }

  /** The hash of the exam that candidates have sat here, if any have. */
  examSat(): string | undefined {
    return this.#entries<SittingEntry>("WHERE candidate IS NOT NULL LIMIT 1")[0]?.examSha256;
  }

  hasHeard(audioSha256: string): boolean {
    return this.#rows("SELECT 1 FROM records WHERE audio_sha256 = ? LIMIT 1", audioSha256).length > 0;
  }

  /** The kept audio of a record, as little-endian 16-bit samples. */
  audioOf(number: number): Uint8Array | undefined {
    return this.#rows<{ samples: Uint8Array }>("SELECT samples FROM audio WHERE record = ?", number)[0]?.samples;
  }

  /**
   * Reads a few at a time, so that a running booth is never locked out for long. Each few are read oldest first: the
   * system reads ahead only forwards, and a file that is not in its cache takes six times as long to read backwards.
   */
  *newestFirst(): Generator<StoredRecord> {
    const sql = `SELECT ${sealColumns}, candidate, CAST(content AS BLOB) AS content FROM records
      WHERE number < @before AND number > (SELECT max(number) FROM records WHERE number < @before) - ${recordsPerRead}
      ORDER BY number`;
    for (let before = Number.MAX_SAFE_INTEGER; ;) {
      const records = this.#rows<StoredRecord>(sql, { before });
      if (!(records[0]?.number < before)) return; // a forged number past 2^53 may round to itself
      before = records[0].number;
      yield* records.reverse();
    }
  }

  hashesOf(candidate: string): string[] {
    const rows = this.#rows<Seal>("SELECT hash FROM records WHERE candidate = ?", candidateKey(candidate));
    return rows.map(({ hash }) => hash);
  }

  /** Leaves only the seals of these records. */
  blank(hashes: readonly string[]): void {
    const chosen = "WHERE hash IN (SELECT value FROM json_each(?))";
    this.atomically(() => {
      for (const sql of [
        `DELETE FROM audio WHERE record IN (SELECT number FROM records ${chosen})`,
        `UPDATE records SET candidate = NULL, step = NULL, audio_sha256 = NULL, content = NULL ${chosen}`,
      ]) {
        this.#statement(sql).run(JSON.stringify(hashes));
      }
    });
    this.#guarded(() => this.#database.exec("VACUUM")); // pages that were once split may hold stale copies
  }

  receipt(key: KeyObject): string {
    const last = this.#last();
    return writeReceipt({ ...this.identity, count: last?.number ?? 0, hash: last?.hash ?? "none" }, key);
  }

  close(): void {
    this.#database.close();
  }
}
