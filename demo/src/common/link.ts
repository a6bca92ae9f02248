// The link format: #view?name=text&…. docs/demo.md lists each view's fields.

/** The text of each field as it was typed, so that a link also reproduces a mistake. */
export type Fields = Readonly<Record<string, string>>;
/** `undefined` removes a field, which gives it its default. */
export type Changes = Readonly<Record<string, string | undefined>>;

export interface Place {
  readonly view: string;
  readonly fields: Fields;
}

export function parseLink(hash: string): Place {
  const [view = '', ...query] = hash.replace(/^#/, '').split('?');
  return {
    view: view || 'learn',
    fields: Object.fromEntries(new URLSearchParams(query.join('?'))),
  };
}

export function formatLink({ view, fields }: Place): string {
  const query = new URLSearchParams(fields).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

export function changed(fields: Fields, changes: Changes): Fields {
  const entries = Object.entries({ ...fields, ...changes });
  return Object.fromEntries(entries.filter(([, text]) => text !== undefined)) as Fields;
}
