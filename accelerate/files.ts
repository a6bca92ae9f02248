// Importing node:fs also loads Node's streams, which would be a third of the hook's start-up.
export const { existsSync, readdirSync, readFileSync, realpathSync } =
  process.getBuiltinModule('node:fs');
