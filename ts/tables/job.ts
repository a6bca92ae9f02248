// The work that concurrent requests for one table share: reading stores, building, and writing.
import { bytesToHexUnsafe, type Bytes } from '../runtime/bytes.js';
import { SplitbaseError } from '../runtime/errors.js';
import { GuardedFile } from '../stores/guarded.js';
import type { TableStore } from '../stores/store.js';
import { buildSteps } from './build.js';
import { TableData } from './data.js';
import { checkFileDigest, checkPin, sha256Steps } from './digest.js';
import { DIGEST_BYTES, parseFile, readSteps, writeSteps } from './format.js';
import { checkFileIs, readAndCheckSteps } from './open.js';
import type { Plan } from './plan.js';
import { finishInSlices } from './steps.js';
import { storeKey } from './store-key.js';

/** Whether entries are being read from a store and checked, or computed. */
export type LoadStage = 'read' | 'build';

export interface Request {
  readonly store: TableStore | undefined;
  readonly storeTimeout: number | undefined;
  readonly pinned: Uint8Array | undefined;
  report(fraction: number, stage: LoadStage): void;
  warn(warning: SplitbaseError): void;
}

export type Reading = TableData | SplitbaseError | undefined;

interface Serialized {
  /** One store's own, as a store may change or transfer them. */
  readonly bytes: Bytes;
  readonly digest: Uint8Array;
}

/** The tables that one stored file gave, by the digest that was pinned. */
type Opened = Map<string | undefined, Promise<TableData>>;

function once<K, V>(results: Map<K, V>, key: K, work: () => V): V {
  if (!results.has(key)) results.set(key, work());
  return results.get(key)!;
}

/** A file that `fault` shows to be bad is deleted if it cannot be replaced. Never rejects. */
async function save(
  file: GuardedFile,
  bytes: Bytes,
  request: Request,
  fault: SplitbaseError | undefined,
): Promise<void> {
  await file.write(bytes, request.storeTimeout).catch(async (warning: SplitbaseError) => {
    request.warn(warning);
    if (!fault?.code.startsWith('TABLE_') || warning.code === 'STORE_TIMEOUT') return;
    // The warning has been given, so a second failure adds nothing.
    await Promise.allSettled([file.delete(request.storeTimeout)]);
  });
}

const jobs = /* @__PURE__ */ new Map<string, Job>();

/** Its tables belong to it, so a request shares its table before it leaves. */
export class Job {
  readonly #requests = new Set<Request>();
  readonly #plan: Plan;
  readonly #key: string;
  readonly #controller = new AbortController();
  readonly #tables: TableData[] = [];
  readonly #files = new Map<TableStore, GuardedFile>();
  readonly #opened = new Map<GuardedFile, Opened>();
  readonly #serialized = new Map<GuardedFile | undefined, Promise<Serialized>>();
  #built: Promise<TableData> | undefined;

  private constructor(plan: Plan, key: string) {
    this.#plan = plan;
    this.#key = key;
  }

  static join(plan: Plan, request: Request): Job {
    const key = storeKey(plan);
    const job = once(jobs, key, () => new Job(plan, key));
    job.#requests.add(request);
    return job;
  }

  /** The last request to leave stops the work and frees its memory, at once. */
  leave(request: Request): void {
    if (!this.#requests.delete(request) || this.#requests.size) return;
    jobs.delete(this.#key);
    this.#controller.abort('ended'); // The default reason takes a stack trace.
    for (const table of this.#tables) table.lifetime.end();
  }

  /** The stored table, or the warning that says why it is of no use, or nothing if there is none. */
  async read({ store, pinned, storeTimeout }: Request): Promise<Reading> {
    if (!store) return undefined;
    const file = this.#fileIn(store);
    const stored = await file.read(storeTimeout).catch((warning: SplitbaseError) => warning);
    if (!(stored instanceof Uint8Array)) return stored;
    try {
      const opened = once(this.#opened, file, (): Opened => new Map());
      return await once(opened, pinned && bytesToHexUnsafe(pinned), () =>
        this.#open(stored, pinned),
      );
    } catch (error) {
      if (error instanceof SplitbaseError && error.code.startsWith('TABLE_')) return error;
      throw error;
    }
  }

  /** Every key in the request's store, or none and a warning. */
  async listStore(request: Request): Promise<string[]> {
    const listed = this.#fileIn(request.store!).listStore(request.storeTimeout);
    return listed.catch((warning: SplitbaseError) => (request.warn(warning), []));
  }

  /** Builds the table and stores it. `fault` is what reading ran into. */
  async build(request: Request, fault: SplitbaseError | undefined): Promise<TableData> {
    const { store, pinned } = request;
    const table = await (this.#built ??= this.#fill('build', (t) => buildSteps(t, 'build')));
    const target = store && fault?.code !== 'TABLE_VERSION' ? this.#fileIn(store) : undefined;
    if (!target && !pinned) return table;
    const { bytes, digest } = await once(this.#serialized, target, () => this.#serialize(table));
    checkPin(digest, pinned);
    const saved = target && save(target, bytes, request, fault);
    // A store that has kept the caller waiting once is offered the file, but not waited for.
    if (fault?.code !== 'STORE_TIMEOUT') await saved;
    return table;
  }

  #fileIn(store: TableStore): GuardedFile {
    const { entries, storedBytes } = this.#plan.measures;
    const create = (): GuardedFile =>
      new GuardedFile(store, this.#key, entries * storedBytes, this.#controller.signal);
    return once(this.#files, store, create);
  }

  async #fill(
    stage: LoadStage,
    steps: (table: TableData) => Generator<number, void>,
  ): Promise<TableData> {
    const { signal } = this.#controller;
    signal.throwIfAborted();
    const table = new TableData(this.#plan);
    this.#tables.push(table);
    const report = (done: number): void => {
      const fraction = done / this.#plan.measures.entries;
      if (fraction < 1) for (const request of this.#requests) request.report(fraction, stage);
    };
    try {
      report(0);
      await finishInSlices(steps(table), signal, report);
      return table;
    } catch (error) {
      table.lifetime.end();
      throw error;
    }
  }

  async #open(bytes: Bytes, pinned: Uint8Array | undefined): Promise<TableData> {
    const { backend, base } = this.#plan;
    const file = parseFile(backend, base, false, bytes);
    checkFileIs(file.plan, this.#plan);
    // Without a pin the file's own digest proves nothing that checking every entry does not.
    if (!pinned) return this.#fill('read', (empty) => readAndCheckSteps(empty, file));
    const digest = await finishInSlices(sha256Steps(backend, file.body), this.#controller.signal);
    checkFileDigest(file.digest, digest, pinned);
    return this.#fill('read', (empty) => readSteps(empty, file));
  }

  async #serialize(table: TableData): Promise<Serialized> {
    const { signal } = this.#controller;
    const bytes = await finishInSlices(writeSteps(table), signal);
    const body = bytes.subarray(0, -DIGEST_BYTES);
    const digest = await finishInSlices(sha256Steps(this.#plan.backend, body), signal);
    signal.throwIfAborted();
    bytes.set(digest, body.length);
    return { bytes, digest };
  }
}
