// The modules under test. vitest.config.mjs explains the two variables.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const WASM_FOLDER =
  process.env.SPLITBASE_WASM ?? fileURLToPath(new URL('../../wasm/prebuilt', import.meta.url));

export const testsFused = () => process.env.SPLITBASE_ARITHMETIC === 'fused';

/** The file that stands for a module, given its name or the path of its portable file. */
export function moduleFile(name) {
  const stem = join(WASM_FOLDER, basename(name, '.wasm'));
  return testsFused() && existsSync(`${stem}.fused.wasm`) ? `${stem}.fused.wasm` : `${stem}.wasm`;
}
