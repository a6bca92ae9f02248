// Worker job: the libraries take turns to sign, and noble-curves checks a sample of every turn.
import { arithmetic } from 'splitbase';
import type { Report } from '../jobs/protocol.js';
import { range } from '../common/numbers.js';
import { messageOf } from '../common/text.js';
import { lap } from '../common/timing.js';
import { librariesFor, type Libraries } from './libraries.js';
import { BATCH, RUNNERS, type RunnerName, type SchemeName } from './schemes.js';

export interface Standing {
  signatures: number;
  milliseconds: number;
  checked: number;
  wrong: number;
  /** Why it does not run here. */
  absence?: string;
}

export interface Race {
  scheme: SchemeName;
  arithmetic: ReturnType<typeof arithmetic>;
  fraction: number;
  standings: Record<RunnerName, Standing>;
}

export interface Runner {
  batch: number;
  sign(messages: Uint8Array<ArrayBuffer>[]): Uint8Array[] | Promise<Uint8Array[]>;
  isRight(message: Uint8Array, signature: Uint8Array): boolean;
}

const [ROUNDS, TURN_MS, WARM_UP_MS] = [10, 80, 150];

async function webCryptoRunner({ webCrypto, noble }: Libraries): Promise<Runner | string> {
  if (!webCrypto) return 'WebCrypto does not have this curve.';
  if (!crypto.subtle) return 'WebCrypto needs HTTPS or localhost.';
  try {
    const keys = (await crypto.subtle.generateKey(webCrypto, false, [
      'sign',
      'verify',
    ])) as CryptoKeyPair;
    const publicKey = new Uint8Array(await crypto.subtle.exportKey('raw', keys.publicKey));
    // WebCrypto's ECDSA nonces are random and its s may be high, so verifying is the only check.
    const options = webCrypto.hash ? { lowS: false } : undefined;
    return {
      batch: 1,
      sign: async ([message]) => [
        new Uint8Array(await crypto.subtle.sign(webCrypto, keys.privateKey, message!)),
      ],
      isRight: (message, signature) => noble.verify(signature, message, publicKey, options),
    };
  } catch (error) {
    return `This browser's WebCrypto refused: ${messageOf(error)}`;
  }
}

export async function runnersFor(
  libraries: Libraries,
): Promise<Record<RunnerName, Runner | string>> {
  const { splitbase, noble } = libraries;
  const { secretKey, publicKey } = noble.keygen();
  const signer = splitbase.createSigner(secretKey);
  const equalsNoble: Runner['isRight'] = (message, signature) =>
    signature.join() === noble.sign(message, secretKey).join();
  return {
    sign: {
      batch: 1,
      sign: ([message]) => [splitbase.sign(message!, secretKey)],
      isRight: equalsNoble,
    },
    signer: { batch: 1, sign: ([message]) => [signer.sign(message!)], isRight: equalsNoble },
    batch: { batch: BATCH, sign: (messages) => signer.signBatch(messages), isRight: equalsNoble },
    noble: {
      batch: 1,
      sign: ([message]) => [noble.sign(message!, secretKey)],
      isRight: (message, signature) => noble.verify(signature, message, publicKey),
    },
    webcrypto: await webCryptoRunner(libraries),
  };
}

/** Signs fresh messages for a while, and then checks the last signature, off the clock. */
export async function takeTurn(
  runner: Runner,
  milliseconds: number,
  standing: Standing,
): Promise<void> {
  const messages = range(0, runner.batch).map(() => crypto.getRandomValues(new Uint8Array(32)));
  const counters = messages.map(({ buffer }) => new Uint32Array(buffer));
  let signatures: Uint8Array[] = [];
  const keep = (signed: Uint8Array[]): number => (signatures = signed).length;
  const turn = await lap(milliseconds, () => {
    for (const counter of counters) counter[0]!++;
    const signed = runner.sign(messages);
    return Array.isArray(signed) ? keep(signed) : signed.then(keep);
  });
  const sample = Math.floor(Math.random() * runner.batch);
  standing.signatures += turn.count;
  standing.milliseconds += turn.milliseconds;
  standing.checked++;
  if (!runner.isRight(messages[sample]!, signatures[sample]!)) standing.wrong++;
}

const atStart = (): Standing => ({ signatures: 0, milliseconds: 0, checked: 0, wrong: 0 });

export async function race(
  { scheme }: { scheme: SchemeName; attempt: number },
  report: Report<Race>,
): Promise<Race> {
  const libraries = await librariesFor(scheme);
  const runners = await runnersFor(libraries);
  const standings = {} as Race['standings'];
  const starters: [Runner, Standing][] = [];
  for (const name of Object.keys(RUNNERS) as RunnerName[]) {
    const runner = runners[name];
    standings[name] = atStart();
    if (typeof runner === 'string') standings[name].absence = runner;
    else starters.push([runner, standings[name]]);
  }
  const entry = { scheme, arithmetic: arithmetic(libraries.splitbase), standings };
  report({ ...entry, fraction: 0 });
  for (const [runner] of starters) await takeTurn(runner, WARM_UP_MS, atStart());

  const turns = ROUNDS * starters.length;
  for (let turn = 0; turn < turns; turn++) {
    const [runner, standing] = starters[turn % starters.length]!;
    await takeTurn(runner, TURN_MS, standing);
    report({ ...entry, fraction: (turn + 1) / turns });
  }
  return { ...entry, fraction: 1 };
}
