import { methods } from 'splitbase/lab.js';
import { readRequest } from '../../demo/src/steps/model/request.ts';
import { makeTrace } from '../../demo/src/steps/model/trace.ts';

export const traceOf = (fields) => makeTrace(readRequest(fields).options);

/** Every combination of each method's choices and of its lookups, as the fields of a link. */
export const variants = methods.flatMap(({ name, parameters, hasConstantTimeForm }) => {
  let all = [{ method: name }];
  const vary = (key, values, applies = () => true) => {
    all = all.flatMap((fields) =>
      applies(fields) ? values.map((value) => ({ ...fields, [key]: value })) : fields,
    );
  };
  if (hasConstantTimeForm) vary('lookups', ['direct', 'scanned']);
  for (const { name: key, type, choices, when } of parameters) {
    const applies = (fields) => !when || fields[when[0]] === String(when[1]);
    if (type === 'boolean') vary(key, ['false', 'true'], applies);
    if (type === 'choice') vary(key, choices, applies);
  }
  // An overflowing buffer, several passes, and more buckets.
  const extra = { sabm: { slots: '1' }, 'naf-comb': { e: '2' }, 'split-cover': { h: '4' } }[name];
  return extra ? [...all, { method: name, ...extra }] : all;
});

/** The kinds of editable group that a variant runs on. */
export const groupsOf = ({ method }) =>
  methods.find(({ name }) => name === method).groups.filter((kind) => kind !== 'edwards');
