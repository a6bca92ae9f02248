// The allocator, through a module's own exports, against a list of what has been handed out.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { instrument } from '../support/instrument.js';
import { seeded } from '../support/random.js';

const [GRANULE, HEADER, PAGE, MIB] = [64, 8, 2 ** 16, 2 ** 20];
const MODULE = new WebAssembly.Module(readFileSync('wasm/prebuilt/p256.wasm'));

function newHeap() {
  const { exports } = new WebAssembly.Instance(MODULE);
  exports._initialize();
  const { allocate, allocate_lasting, release, memory } = exports;
  const first = allocate(1);
  release(first, 1);
  const size = () => memory.buffer.byteLength;
  return {
    allocate,
    allocate_lasting,
    release,
    /** Wipes nothing, so that the pages of a large block stay untouched. */
    free: (block) => release(block, 0),
    first,
    size,
    view: (block, bytes) => Buffer.from(memory.buffer, block, bytes),
    /** The largest block that an empty heap has without growing. */
    room: () => size() - first - HEADER,
  };
}

function expectEmpty(heap) {
  const before = heap.size();
  expect(heap.allocate(heap.room())).toBe(heap.first);
  expect(heap.size()).toBe(before);
  heap.free(heap.first);
}

/** The sizes at which memory stood while `work` ran, which calls `look` after each step. */
function sizesDuring(heap, work) {
  const sizes = new Set([heap.size()]);
  work(() => sizes.add(heap.size()));
  return [...sizes];
}

test.each([6, 12, 17])('random blocks of up to 2^%i bytes', (mostBits) => {
  const random = seeded(`allocator ${mostBits}`);
  const heap = newHeap();
  const live = [];
  let [held, mostHeld] = [0, 0];

  function add(mark) {
    const bytes = 1 + random.integer(2 ** (1 + random.integer(mostBits)));
    const block = (random.integer(8) ? heap.allocate : heap.allocate_lasting)(bytes);
    const isSound =
      block >= heap.first &&
      block % GRANULE === 0 &&
      block + bytes + HEADER <= heap.size() &&
      live.every(
        (other) =>
          block + bytes + HEADER <= other.block || other.block + other.bytes + HEADER <= block,
      );
    if (!isSound) expect.fail(`${bytes} bytes at ${block}`);
    heap.view(block, bytes).fill(mark);
    live.push({ block, bytes, mark });
    mostHeld = Math.max(mostHeld, (held += bytes + GRANULE));
  }

  function remove() {
    const [{ block, bytes, mark }] = live.splice(random.integer(live.length), 1);
    if (!heap.view(block, bytes).equals(Buffer.alloc(bytes, mark)))
      expect.fail(`the block at ${block} was overwritten`);
    heap.release(block, bytes);
    held -= bytes + GRANULE;
  }

  for (let step = 0; step < 6000; step++) {
    const isFilling = step % 2000 < 1200;
    if (live.length && random.integer(4) < (isFilling ? 1 : 3)) remove();
    else add(1 + (step % 255));
  }
  while (live.length) remove();
  expect(heap.size()).toBeLessThan(1.5 * mostHeld + MIB);
  expectEmpty(heap);
  // Neither a byte of any block nor an old header is left.
  expect(heap.view(heap.first, heap.room()).equals(Buffer.alloc(heap.room()))).toBe(true);
});

test('neighbours join, in whichever order they are freed', () => {
  const heap = newHeap();
  for (const order of ['012', '021', '102', '120', '201', '210']) {
    const blocks = [1, 2, 3, 4].map(() => heap.allocate(1024 - HEADER));
    for (const i of order) heap.free(blocks[i]);
    expect(heap.allocate(3072 - HEADER)).toBe(blocks[0]);
    for (const i of [0, 3]) heap.free(blocks[i]);
    expectEmpty(heap);
  }
});

test('a block takes the place of one of its own size', () => {
  const heap = newHeap();
  for (let bytes = 1; bytes < 2 ** 24; bytes = Math.ceil(1.07 * bytes)) {
    const [block, fence] = [heap.allocate(bytes), heap.allocate(1)];
    heap.free(block);
    expect(heap.allocate(bytes)).toBe(block);
    [block, fence].forEach(heap.free);
  }
});

test('allocating and freeing run as many branches among 20,000 holes as among 20', () => {
  const counting = new WebAssembly.Module(instrument(readFileSync('wasm/prebuilt/p256.wasm')));
  function events(holes) {
    const { exports: wasm } = new WebAssembly.Instance(counting);
    wasm._initialize();
    wasm.release(wasm.allocate(8 * MIB), 0);
    const blocks = Array.from({ length: 2 * holes }, () => wasm.allocate(100));
    for (let i = 0; i < blocks.length; i += 2) wasm.release(blocks[i], 0);
    wasm.ct_reset();
    for (const bytes of [100, 200, 5000]) wasm.release(wasm.allocate_lasting(bytes), 0);
    return Number(wasm.ct_count.value);
  }
  expect(events(20)).toBeGreaterThan(100);
  expect(events(20_000) / events(20)).toBeCloseTo(1, 1);
});

test('memory grows by at least a quarter at a time', () => {
  const heap = newHeap();
  const sizes = sizesDuring(heap, (look) => {
    for (let i = 0; i < 5000; i++) look(heap.allocate_lasting(256 * 1024));
  });
  expect(sizes.at(-1)).toBeGreaterThan(1250 * MIB);
  expect(sizes.length).toBeLessThan(45);
  sizes.slice(1).forEach((size, i) => expect(size).toBeGreaterThan(1.25 * sizes[i] - PAGE));
});

describe('at the limit of 2 GiB', () => {
  function fill(heap, take, sizes) {
    const blocks = [];
    for (const bytes of sizes) for (let block; (block = take(bytes));) blocks.push(block);
    expect(heap.size()).toBe(2 ** 31);
    return blocks;
  }
  const SIZES = [4 * MIB, PAGE, 1];

  test('what cannot fit is refused, and nothing grows', () => {
    const heap = newHeap();
    const before = heap.size();
    for (const bytes of [2047 * MIB + 1, 2 ** 31, 2 ** 32 - 64, 2 ** 32 - 1])
      expect([heap.allocate(bytes), heap.allocate_lasting(bytes)]).toEqual([0, 0]);
    expect(heap.size()).toBe(before);
    expect(heap.allocate(2047 * MIB)).toBe(heap.first);
  });

  test('every byte is handed out, and all comes back as one block', () => {
    const heap = newHeap();
    const blocks = fill(heap, heap.allocate, SIZES);
    expect(Math.max(...blocks)).toBe(2 ** 31 - GRANULE);
    for (const parity of [1, 0]) blocks.filter((_, i) => i % 2 === parity).forEach(heap.free);
    expect(heap.allocate(2047 * MIB)).toBe(heap.first);
  });

  test('a hole that fits is found, though smaller ones were freed after it', () => {
    const heap = newHeap();
    const holes = [4000, 3900, 3850].map((bytes) => [heap.allocate(bytes), heap.allocate(1)][0]);
    fill(heap, heap.allocate, SIZES);
    holes.forEach(heap.free);
    expect(heap.allocate(4000)).toBe(holes[0]);
    expect(heap.allocate(4000)).toBe(0);
  });

  test('blocks that are kept leave room for the arguments of a call', () => {
    const heap = newHeap();
    fill(heap, heap.allocate_lasting, SIZES);
    expect(heap.allocate(512 * 1024)).not.toBe(0);
  });
});
