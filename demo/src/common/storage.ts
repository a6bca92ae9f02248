/** Storage throws where cookies are blocked, or when it is full. What it holds then lasts until a reload. */
export function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
