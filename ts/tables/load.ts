// One caller's request for a table: its options, its callbacks and its abort signal.
import type { Backend } from '../backend/backend.js';
import { checkCallback, checkInteger, wrongType } from '../runtime/check.js';
import type { SplitbaseError } from '../runtime/errors.js';
import { checkOptions } from '../runtime/options.js';
import { checkStore, type TableStore } from '../stores/store.js';
import { TableData } from './data.js';
import { checkDigest } from './digest.js';
import { Job, type LoadStage, type Request } from './job.js';
import { checkMethod, isComplete } from './method-checks.js';
import { checkBase, planFor, TABLE_OPTIONS } from './plan-options.js';
import type { Plan, TableOptions } from './plan.js';
import { otherPlans } from './store-key.js';

export interface LoadOptions<Element> extends TableOptions<Element> {
  /** Where to look for the table, and to keep it. Without one, the table is only built. */
  store?: TableStore;
  /** Milliseconds to wait for each call to the store. Default: 3,000, and 1,000 for each MiB. */
  storeTimeout?: number;
  /** A `table.digest` from a source that you trust. `table.pin` has it, with its method. */
  digest?: string | Uint8Array;
  /** Gets a fraction that never falls, and is 1 once, at the end. */
  onProgress?: (fraction: number, stage: LoadStage) => void;
  /** Says why a store or its file was of no use. The table still works. */
  onWarning?: (warning: SplitbaseError) => void;
  signal?: AbortSignal;
}

const STORE_OPTIONS = [
  'store',
  'storeTimeout',
  'digest',
  'onProgress',
  'onWarning',
  'signal',
] as const;

function checkTimeout(milliseconds: unknown): number | undefined {
  if (milliseconds === undefined) return undefined;
  return checkInteger(milliseconds, 'storeTimeout', 1, 2 ** 31 - 1);
}

function checkSignal(signal: AbortSignal | undefined): void {
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') {
    throw wrongType('signal', 'an AbortSignal', signal);
  }
}

interface Obtained {
  readonly table: TableData;
  /** The request's own, as another that shares the table may want other lookups. */
  readonly plan: Plan;
  readonly stage: LoadStage;
}

/** A request that may take part in several jobs, until it has its table or fails. */
class Loading implements Request {
  readonly store: TableStore | undefined;
  readonly storeTimeout: number | undefined;
  readonly pinned: Uint8Array | undefined;
  readonly #options: LoadOptions<unknown>;
  readonly #plan: Plan;
  readonly #jobs = new Set<Job>();
  #reject: ((error: unknown) => void) | undefined;
  #reached = 0;

  constructor(backend: Backend, given: LoadOptions<unknown> | undefined) {
    const names = [...TABLE_OPTIONS, ...STORE_OPTIONS];
    const checked = checkOptions(given, names);
    // A copy, as the caller may change its object while the table loads.
    const options: LoadOptions<unknown> = Object.fromEntries(
      names.map((name) => [name, checked[name]]),
    );
    this.store = checkStore(options.store);
    this.storeTimeout = checkTimeout(options.storeTimeout);
    this.pinned = checkDigest(options.digest);
    checkCallback(options.onProgress, 'onProgress');
    checkCallback(options.onWarning, 'onWarning');
    checkSignal(options.signal);
    this.#plan = planFor(backend, checkBase(backend, options.base), options);
    this.#options = options;
  }

  report(fraction: number, stage: LoadStage): void {
    const { onProgress } = this.#options;
    if (fraction >= this.#reached)
      this.#guarded(() => onProgress?.((this.#reached = fraction), stage));
  }

  warn(warning: SplitbaseError): void {
    const { onWarning } = this.#options;
    this.#guarded(() => onWarning?.(warning));
  }

  start(): Promise<TableData> {
    const { signal } = this.#options;
    if (signal?.aborted) throw signal.reason;
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      signal?.addEventListener('abort', this.#abort);
      this.#obtain().then(
        ({ table, plan, stage }) => {
          this.report(1, stage);
          this.#guarded(() => resolve(table.share(plan)));
          this.#end();
        },
        (error) => this.#fail(error),
      );
    });
  }

  async #obtain(): Promise<Obtained> {
    const job = this.#join(this.#plan);
    const found = await job.read(this);
    if (found instanceof TableData) return { table: found, plan: this.#plan, stage: 'read' };
    if (this.#mayBeAnotherTable() && found?.code !== 'STORE_TIMEOUT') {
      const other = await this.#findPinned(await job.listStore(this));
      if (other) return other;
    }
    if (found) this.warn(found);
    return { table: await job.build(this, found), plan: this.#plan, stage: 'build' };
  }

  /** Where the planner had a choice, the digest may be of what it chose in another release. */
  #mayBeAnotherTable(): boolean {
    const { method } = this.#options;
    const isPlanned = method === undefined || !isComplete(checkMethod(method));
    return isPlanned && this.pinned !== undefined && this.store?.list !== undefined;
  }

  async #findPinned(keys: readonly string[]): Promise<Obtained | undefined> {
    for (const plan of otherPlans(keys, this.#plan, this.#options)) {
      if (!this.#reject) break;
      const job = this.#join(plan);
      const found = await job.read(this);
      if (found instanceof TableData) return { table: found, plan, stage: 'read' };
      // The job holds the rejected file's bytes until its last request leaves.
      job.leave(this);
      this.#jobs.delete(job);
      if (found && found.code !== 'TABLE_DIGEST') this.warn(found);
      if (found?.code === 'STORE_TIMEOUT') break;
    }
    return undefined;
  }

  #join(plan: Plan): Job {
    const job = Job.join(plan, this);
    this.#jobs.add(job);
    return job;
  }

  /** A callback that throws ends its own request, and no other. One that has ended calls none. */
  #guarded(callback: () => void): void {
    try {
      if (this.#reject) callback();
    } catch (error) {
      this.#fail(error);
    }
  }

  readonly #abort = (): void => this.#fail(this.#options.signal?.reason);

  #fail(error: unknown): void {
    this.#reject?.(error);
    this.#end();
  }

  #end(): void {
    this.#reject = undefined;
    this.#options.signal?.removeEventListener('abort', this.#abort);
    for (const job of this.#jobs) job.leave(this);
  }
}

export function requestTable(backend: Backend, options?: LoadOptions<unknown>): Promise<TableData> {
  return new Loading(backend, options).start();
}
