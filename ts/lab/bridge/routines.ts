// Which export of wasm/lab/exports/variable_base.h runs a variable-base method, and with what.
import type { Pointer, Status } from '../../runtime/boundary.js';
import { slotsFor, type Buffered } from '../model/buffers.js';
import { BASES, quadruplesDirectly, type VariableMethod } from '../model/catalogue.js';
import type { Element } from '../model/descriptions.js';
import { AddSchedule, DigitSelection, DigitSystem, type LabModule } from '../module/boundary.js';
import { multiplyBy, type RawRun, type ScalarInput } from './calls.js';
import { putElement, type Arithmetic } from './elements.js';

type Operands = [out: Pointer, base: Pointer, scalar: Pointer, bits: number, traced: number];

const upper = <Text extends string>(text: Text) => text.toUpperCase() as Uppercase<Text>;

function callExport(wasm: LabModule, operands: Operands, method: VariableMethod): Status {
  const [, , , bits] = operands;
  const isSplit = method.name === 'half-exponent';
  const columns = (digits: Buffered['digits'], when: AddSchedule, slots = 0): Status => {
    const system = DigitSystem[`${upper(digits)}_DIGITS`];
    return wasm.run_columns(
      ...operands,
      system,
      +isSplit,
      when,
      slots,
      +quadruplesDirectly(method),
    );
  };
  const buffered = (each: Buffered): Status =>
    columns(each.digits, AddSchedule[`${upper(each.schedule)}_BUFFER`], slotsFor(each, bits));
  switch (method.name) {
    case 'binary':
    case 'naf': {
      if (method.direction === 'right-to-left')
        return columns(method.name, AddSchedule.WHEN_NONZERO);
      const isSigned = method.name === 'naf';
      return wasm.run_windows(...operands, isSigned ? 2 : 1, +isSigned);
    }
    case 'always-multiply':
      return method.direction === 'right-to-left'
        ? columns(method.digits, AddSchedule.ALWAYS)
        : wasm.run_always_add(...operands, +(method.digits === 'naf'));
    case 'joye':
      return wasm.run_joye(...operands, +(method.digits === 'naf'));
    case 'wnaf':
      return wasm.run_windows(...operands, method.w, 1);
    case 'ladder':
      return wasm.run_ladder(...operands);
    case 'multidouble': {
      const { digits, depth, merged } = method;
      const window = digits === 'window' ? 4 : 1;
      return wasm.run_multidoubling(...operands, +(digits !== 'binary'), window, depth, +merged);
    }
    case 'sabm':
      return buffered(method);
    case 'half-exponent':
      if (method.buffered) return buffered(method);
      return columns(method.digits, method.always ? AddSchedule.ALWAYS : AddSchedule.WHEN_NONZERO);
    case 'multibase': {
      const set = BASES.reduce((sum, b, j) => sum + (method.bases.includes(b) ? 2 ** j : 0), 0);
      const select = DigitSelection[upper(method.select)];
      return wasm.run_chain(...operands, set, select, method.seed, +(method.order === 'backwards'));
    }
  }
}

export function runRoutine(
  arithmetic: Arithmetic,
  base: Element,
  method: VariableMethod,
  input: ScalarInput,
): RawRun {
  return multiplyBy(arithmetic, input, (frame, out, scalar) => {
    const element = putElement(frame, arithmetic, base);
    return callExport(frame.wasm, [out, element, scalar, input.bits, +input.isTraced], method);
  });
}
