// PEM (RFC 7468), as it looks after passing through editors, shells, JSON and email.
import type { Bytes } from '../runtime/bytes.js';
import { keyFromBase64, keyToBase64 } from './digits.js';
import { malformed, onlyParameters, otherFormat, type OtherFormat } from './errors.js';
import { withoutEscapes } from './text.js';

const LINE_LENGTH = 64;

const OTHER_LABELS: readonly (readonly [RegExp, OtherFormat])[] = [
  [/^SSH2/, 'ssh2'],
  [/^PGP.*KEY/, 'pgp'],
  [/^ENCRYPTED/, 'encrypted'],
  [/REQUEST/, 'request'],
  [/CRL/, 'revocationList'],
  [/^PKCS\W*7|^CMS/, 'pkcs7'],
  [/^PKCS\W*12/, 'pkcs12'],
];

export interface Block {
  /** In capitals. */
  label: string;
  body: string;
}

// Word processors turn hyphens into dashes. At most five belong to one line, since blocks can lose
// the line break between them.
const DASHES = '[-\\u2010-\\u2015]{1,5}';
const boundary = (word: string): string => `${DASHES}\\s?(${word})\\s([\\w\\s#.]{1,40})${DASHES}`;
const BEGIN_LINE = /* @__PURE__ */ new RegExp(boundary('BEGIN'), 'y');
const NEXT_BOUNDARY = /* @__PURE__ */ new RegExp(boundary('BEGIN|END'), 'g');

/** The block that starts exactly at `start`, if one does, and where it ends. */
export function blockAt(text: string, start: number): (Block & { end: number }) | undefined {
  BEGIN_LINE.lastIndex = start;
  const label = BEGIN_LINE.exec(text)?.[2];
  if (!label) return undefined;
  NEXT_BOUNDARY.lastIndex = BEGIN_LINE.lastIndex;
  const next = NEXT_BOUNDARY.exec(text);
  if (next?.[1] !== 'END') {
    throw malformed(
      'its BEGIN line has no END line. In an environment variable, quote the value or write \\n for each line break',
    );
  }
  const body = text.slice(BEGIN_LINE.lastIndex, next.index);
  return { label: label.toUpperCase(), body, end: NEXT_BOUNDARY.lastIndex };
}

export function isKeyBlock({ label }: Block): boolean {
  return label.includes('KEY');
}

export function isCertificateBlock({ label }: Block): boolean {
  return /^((X\.?509|TRUSTED)\s)?CERTIFICATE\s*$/.test(label);
}

function otherLabel({ label }: Block): OtherFormat | undefined {
  return OTHER_LABELS.find(([pattern]) => pattern.test(label))?.[1];
}

/** Why these blocks are neither a key nor a certificate. */
export function notKeyBlocks(blocks: readonly Block[]): Error {
  const other = blocks.map(otherLabel).find(Boolean);
  if (other) return otherFormat(other);
  return blocks.some(({ label }) => label.includes('PARAMETERS'))
    ? onlyParameters()
    : malformed('no PEM block in it is a key');
}

export function decodeBlock(block: Block): Bytes {
  const other = otherLabel(block);
  if (other) throw otherFormat(other);
  if (block.body.includes('Proc-Type:')) throw otherFormat('encrypted');
  // A reply to an email starts each line with >.
  const der = keyFromBase64(withoutEscapes(block.body).replaceAll('>', ''));
  if (!der) throw malformed('the text between its BEGIN and END lines is not base64');
  return der;
}

export function writePem(label: string, der: Uint8Array): string {
  const digits = keyToBase64(der);
  let lines = '';
  for (let start = 0; start < digits.length; start += LINE_LENGTH) {
    lines += `${digits.slice(start, start + LINE_LENGTH)}\n`;
  }
  return `-----BEGIN ${label}-----\n${lines}-----END ${label}-----\n`;
}
