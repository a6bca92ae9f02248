import { ArithmeticStatus } from '../runtime/boundary.js';
import { backendOf, type Group } from './group.js';

/**
 * Which of its two modules a curve or a group runs on in this thread: the faster one that needs
 * fused multiply-adds, or the portable one. Their results are the same. Like any first call, this
 * compiles the module.
 * @example
 * const isFused = arithmetic(p256) === 'fused';
 */
export function arithmetic(group: Group<unknown>): 'fused' | 'portable' {
  const reported = backendOf(group).run(({ wasm }) => wasm.arithmetic());
  return reported === ArithmeticStatus.PORTABLE_ARITHMETIC ? 'portable' : 'fused';
}
