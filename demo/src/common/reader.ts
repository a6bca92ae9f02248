// Turns a view's typed text into values, and collects a message for each field that is wrong.
import type { Fields } from './link.js';
import { bitLength, parseInteger } from './numbers.js';
import { grouped, messageOf } from './text.js';

export class Reader {
  readonly errors = new Map<string, string>();
  readonly #texts: Fields;

  constructor(fields: Fields, defaults: Fields) {
    this.#texts = { ...defaults, ...fields };
  }

  get isValid(): boolean {
    return this.errors.size === 0;
  }

  text(name: string): string {
    return this.#texts[name] ?? '';
  }

  isBlank(name: string): boolean {
    return this.text(name).trim() === '';
  }

  refuse(name: string, message: string): undefined {
    if (!this.errors.has(name)) this.errors.set(name, message);
  }

  bigint(name: string): bigint | undefined {
    try {
      return parseInteger(this.text(name));
    } catch (error) {
      return this.refuse(name, messageOf(error));
    }
  }

  scalar(name: string, least: bigint, maxBits: number): bigint | undefined {
    const value = this.bigint(name);
    if (value === undefined) return undefined;
    if (value < least) return this.refuse(name, `It must be at least ${least}.`);
    const bits = bitLength(value);
    if (bits <= maxBits) return value;
    return this.refuse(name, `It has ${grouped(bits)} bits; the most is ${grouped(maxBits)}.`);
  }

  integer(name: string, min: number, max: number): number | undefined {
    const value = this.bigint(name);
    if (value === undefined) return undefined;
    if (value >= min && value <= max) return Number(value);
    return this.refuse(name, `It must be from ${grouped(min)} to ${grouped(max)}.`);
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const found = choices.find((choice) => choice === this.text(name));
    return found ?? this.refuse(name, 'The link names a choice that does not exist. Pick another.');
  }

  /** A comma-separated list of choices. */
  subset<Choice extends string>(name: string, choices: readonly Choice[]): Choice[] {
    const given = this.text(name).split(',').filter(Boolean);
    if (!given.every((item) => choices.some((choice) => choice === item))) {
      this.refuse(name, 'The link names a choice that does not exist. Pick from these.');
    }
    return choices.filter((choice) => given.includes(choice));
  }
}

export function keysOf<Key extends string>(record: Readonly<Record<Key, unknown>>): Key[] {
  return Object.keys(record) as Key[];
}
