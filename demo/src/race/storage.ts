// The page's stored tables, and what a visitor is told when the browser's storage fails.
import { DATABASE } from './schemes.js';

const BLOCKED = 'This browser does not let the page store data. Allow that in its settings.';
const EXPLANATIONS: Readonly<Record<string, string>> = {
  SecurityError: BLOCKED,
  InvalidStateError: BLOCKED,
};

/** What the visitor could do on this page about a full store. */
export interface Remedies {
  canDelete?: boolean;
  canShrink?: boolean;
}

type Failure = Partial<Error> & { code?: unknown };

/** Takes the browser's own error, or splitbase's warning about one. */
function causeOf(error: unknown): Failure {
  const failure = Object(error) as Failure;
  return failure.code === 'STORE_FAILED' ? causeOf(failure.cause) : failure;
}

export const isFull = (error: unknown): boolean => causeOf(error).name === 'QuotaExceededError';

export function explainStorage(error: unknown, { canDelete, canShrink }: Remedies = {}): string {
  const { name, code } = causeOf(error);
  if (typeof code === 'string' && code.startsWith('TABLE_')) {
    return 'The stored table was damaged or out of date, so it was built again.';
  }
  if (isFull(error)) {
    const remedies = [
      canDelete && 'delete the stored tables',
      canShrink && 'choose a smaller size',
      'free some disk space',
    ];
    return `This browser's storage is full. To keep the table, ${remedies.filter(Boolean).join(', or ')}.`;
  }
  return (
    EXPLANATIONS[name ?? ''] ??
    "This browser's storage is blocked or not working, as it may be in a private window."
  );
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });
}

export async function countStoredTables(): Promise<number> {
  // Opening a database that is missing would create it.
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return 0;
  const database = await resultOf(indexedDB.open(DATABASE));
  const counts = [...database.objectStoreNames].map((name) =>
    resultOf(database.transaction(name).objectStore(name).count()),
  );
  database.close();
  return (await Promise.all(counts)).reduce((sum, count) => sum + count, 0);
}

/** `onBlocked` is called if another tab has the tables open. The deletion then waits for it. */
export async function deleteStoredTables(onBlocked: () => void): Promise<void> {
  const request = indexedDB.deleteDatabase(DATABASE);
  request.addEventListener('blocked', onBlocked);
  await resultOf(request);
}
