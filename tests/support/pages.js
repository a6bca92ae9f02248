// The manual's pages, and the blocks of code and the links in them.
import { readdirSync, readFileSync } from 'node:fs';

const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;

function read(path) {
  const text = readFileSync(path, 'utf8');
  const blocks = [...text.matchAll(FENCED)].map(({ 1: language, 2: code, index }) => ({
    place: `${path}:${text.slice(0, index).split('\n').length}`,
    language,
    code,
  }));
  return { path, blocks, prose: text.replaceAll(FENCED, '') };
}

export const PAGES = ['.', 'docs', 'docs/data'].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => read(folder === '.' ? name : `${folder}/${name}`)),
);

/** As GitHub makes them from the headings, where a repeated one gets a number. */
export function anchorsOf({ prose }) {
  const names = [...prose.matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return names.map((name, i) => {
    const earlier = names.slice(0, i).filter((other) => other === name).length;
    return earlier ? `${name}-${earlier}` : name;
  });
}

/** The targets of its links and pictures, but for those on other sites. */
export const linksOf = ({ prose }) =>
  [...prose.matchAll(/\]\(([^)]*)\)/g)].map(([, to]) => to).filter((to) => !/^https?:/.test(to));

/** What is set as code within its sentences and tables. */
export const spansOf = ({ prose }) => [...prose.matchAll(/`([^`\n]+)`/g)].map(([, span]) => span);
