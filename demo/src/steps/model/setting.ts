import type { Group, Point } from 'splitbase/lab.js';
import { parametersText } from '../../common/text.js';
import { GROUPS, nameOf } from './groups.js';
import { describeMethod } from './request.js';
import type { Trace } from './trace.js';

function groupText({ kind: _kind, order, ...numbers }: Exclude<Group, string>): string {
  const { x, y, ...rest } = numbers as Partial<Point>;
  const base = x === undefined ? undefined : `(${x}, ${y})`;
  const named = { name: '', ...rest, P: base, 'order n': order };
  return parametersText(named);
}

/** The method and the group, in a line each. */
export function settingOf({ method, options: { group, constantTime } }: Trace): string[] {
  return [
    [describeMethod(method.name)!.title, parametersText(method), constantTime && 'scanned lookups'],
    [GROUPS[nameOf(group)].label, typeof group === 'object' && groupText(group)],
  ].map((parts) => parts.filter(Boolean).join('; '));
}
