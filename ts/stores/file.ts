import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import process from 'node:process';
import { unescape } from 'node:querystring';
import { fileURLToPath } from 'node:url';
import type { Bytes } from '../runtime/bytes.js';
import { checkBytes } from '../runtime/check.js';
import { SplitbaseError } from '../runtime/errors.js';
import { refuseOptions } from '../runtime/options.js';
import { checkFileSize, checkName, limitedReads, type ListingStore } from './store.js';

const PARTIAL_FILE = /\.table\.[\da-f-]{36}\.partial$/;
// The largest table, with its header. Node aborts the process on a read of 2^31 bytes.
const MAX_FILE_BYTES = 2 ** 30 + 2 ** 16;
// No live process takes this long over a write.
const ABANDONED_MILLISECONDS = 3_600_000;

// loadTable checks what it reads, but a folder that others can fill or empty is a mistake even so.
function checkPrivate(path: string, { mode, uid }: Stats): void {
  if (!process.getuid) return; // Windows has access lists instead
  const fault =
    mode & 0o022
      ? 'other users can write to it. Run chmod go-w on it, or choose another folder'
      : uid !== 0 && uid !== process.getuid() && 'another user owns it. Choose another folder';
  if (fault) throw new SplitbaseError('STORE_UNSAFE', `fileStore refuses ${path}: ${fault}.`);
}

async function unlessMissing<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

async function readPrivateFile(path: string, maxBytes: number): Promise<Bytes> {
  // Without O_NONBLOCK, a named pipe in the file's place would hang the call.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    checkPrivate(path, stats);
    checkFileSize(stats.size, Math.min(maxBytes, MAX_FILE_BYTES));
    const bytes = new Uint8Array(stats.size);
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await file.read(bytes, at, bytes.length - at, at);
      if (!bytesRead) return bytes.subarray(0, at);
      at += bytesRead;
    }
    return bytes;
  } finally {
    await file.close();
  }
}

/**
 * Readers see the old file or the new one, whole, even if this process is killed. Waiting for the
 * disk would take longer than most builds, and what a power cut spoils is found and built again.
 */
async function replaceFile(path: string, bytes: Uint8Array): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, bytes, { flag: 'wx', mode: 0o600 });
    await rename(partial, path);
  } catch (error) {
    await Promise.allSettled([rm(partial)]);
    throw error;
  }
}

async function removeAbandoned(folder: string): Promise<void> {
  const partials = (await readdir(folder)).filter((name) => PARTIAL_FILE.test(name));
  await Promise.allSettled(
    partials.map(async (name) => {
      const path = join(folder, name);
      if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MILLISECONDS) await rm(path);
    }),
  );
}

const fileOfKey = (key: string): string => `${encodeURIComponent(key)}.table`;

/** Nothing for a file that no key names, such as a partial one. */
function keyOfFile(name: string): string[] {
  const key = unescape(name.replace(/\.table$/, ''));
  return key && fileOfKey(key) === name ? [key] : [];
}

function pathFrom(folder: string | URL): string {
  // Under jsdom there are two URL classes, and Node's functions take only one.
  const href: unknown = (folder as URL | undefined)?.href;
  return resolve(typeof href === 'string' ? fileURLToPath(href) : checkName(folder, 'folder'));
}

/**
 * Keeps table files in a folder that only this user can write. The first write creates it.
 *
 * @example
 * const table = await loadTable(ffdhe3072, { store: fileStore('table-cache') });
 */
export function fileStore(folder: string | URL): ListingStore;
export function fileStore(folder: string | URL, extra?: unknown): ListingStore {
  refuseOptions(extra, 'fileStore');
  const root = pathFrom(folder);

  async function pathOf(key: string): Promise<string> {
    const name = fileOfKey(checkName(key, 'key'));
    checkPrivate(root, await stat(root));
    return join(root, name);
  }

  const read = (key: string, maxBytes: number): Promise<Bytes | undefined> =>
    unlessMissing(async () => readPrivateFile(await pathOf(key), maxBytes));

  const store = Object.freeze({
    get: (key: string) => read(key, MAX_FILE_BYTES),
    async set(key: string, bytes: Uint8Array) {
      if (checkBytes(bytes, 'bytes').length > MAX_FILE_BYTES) {
        throw new RangeError(`bytes must be at most ${MAX_FILE_BYTES} bytes, got ${bytes.length}`);
      }
      await mkdir(root, { recursive: true, mode: 0o700 });
      const path = await pathOf(key);
      await removeAbandoned(root);
      await replaceFile(path, bytes);
    },
    delete: (key: string) => unlessMissing(async () => rm(await pathOf(key))),
    list: async () => ((await unlessMissing(() => readdir(root))) ?? []).flatMap(keyOfFile),
  });
  limitedReads.set(store, read);
  return store;
}
