import { parametersText } from '../../common/text.js';
import { GROUPS, nameOf } from './groups.js';
import { describeMethod } from './request.js';
import type { Trace } from './trace.js';

/** The method and the group, in a line each. */
export function settingOf({ method, options: { group, constantTime } }: Trace): string[] {
  const { kind: _kind, ...numbers } = typeof group === 'string' ? { kind: group } : group;
  return [
    [describeMethod(method.name)!.title, parametersText(method), constantTime && 'scanned lookups'],
    [GROUPS[nameOf(group)].label, parametersText({ name: '', ...numbers })],
  ].map((parts) => parts.filter(Boolean).join('; '));
}
