import type { Moment } from '../model/moment.js';
import type { Role } from '../narration/voice.js';
import type { TraceStep } from '../model/trace.js';
import { briefText, multipleText } from '../model/values.js';
import type { Box } from './parts.js';

/** A variable, as the step that last wrote it left it. Until then it is `initial` times the base. */
export function register(
  { trace, step }: Moment,
  name: string,
  role: Role,
  writer: TraceStep | undefined,
  initial = 0,
): Box {
  return {
    name,
    role,
    text: writer ? briefText(trace, writer) : multipleText(trace, initial),
    isEmpty: !writer && !initial,
    isNow: writer !== undefined && writer === step,
  };
}
