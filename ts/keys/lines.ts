// Splits a text file into PEM blocks (RFC 7468) and OpenSSH lines. Each must start its line. Both
// formats allow comments and notes between them, and no key is ever taken from those.
import { malformed, otherFormat, severalKeys } from './errors.js';
import { textFormat } from './other-formats.js';
import { blockAt, type Block } from './pem.js';
import { splitSshLine, type SshLine } from './ssh.js';
import { withoutEscapes } from './text.js';

// Blank lines, and then the indentation of the next. A reply to an email starts each line with >.
const INDENTATION = /(?:[\s>]*\n)?([\s>]*)/y;

// Notes are looked at only to refuse a file. These are parts of a key, where none can start.
// OpenSSH also takes a signature's name as a key's type, and skips some white space in base64.
const SSH_SIGN = /(ssh|ecdsa|rsa)-\S{1,60}\s+(A\s*){4}/;
const KEY_SIGN = /* @__PURE__ */ new RegExp(
  `[-\\u2010-\\u2015]\\s?(BEGIN|END)\\s|\\bkty\\b|${SSH_SIGN.source}`,
);
const CONFIGURATION_SIGNS = [
  /^(export )?[A-Z][A-Z\d_]{2,}=/, // a variable of a .env file
  /-BEGIN\s/, // a PEM block after a setting's name
  /^(["']+|`)[,;)]*$|^<\//, // the end of a string or an element around the key
  /(\*\/|-->)$/, // the end of a comment around it
];

export interface Entries {
  blocks: Block[];
  sshLines: SshLine[];
}

interface Lines extends Entries {
  /** Lines that start with #. After a >, OpenSSH would take that for part of a host's name. */
  comments: string[];
  /** All other text, such as what OpenSSL prints before a block. */
  notes: string[];
  /** Whether a key is indented under a note, as a value is in YAML. */
  isNested: boolean;
}

/** A file on one line may have \n or a carriage return for each line break. */
function withLineBreaks(text: string): string {
  const line = text.trim();
  if (line.includes('\n') || splitSshLine(line)) return text;
  // A comment runs to the end of its real line.
  return (line.startsWith('#') ? text : withoutEscapes(text)).replaceAll('\r', '\n');
}

function split(text: string): Lines {
  const lines: Lines = { blocks: [], sshLines: [], comments: [], notes: [], isNested: false };
  for (let at = 0, noteDepth = Infinity; ;) {
    INDENTATION.lastIndex = at;
    const indentation = INDENTATION.exec(text)![1]!;
    const depth = indentation.length;
    const start = INDENTATION.lastIndex;
    if (start === text.length) return lines;
    const block = blockAt(text, start);
    at = block?.end ?? (text.indexOf('\n', start) + 1 || text.length);
    const line = text.slice(start, at).trimEnd();
    const sshLine = block ? undefined : splitSshLine(line);
    if (block) lines.blocks.push(block);
    else if (sshLine) {
      lines.sshLines.push(sshLine);
      // Joining two files that lack a last line break puts the second key in this comment.
      if (KEY_SIGN.test(sshLine.comment)) throw severalKeys();
    } else if (line.startsWith('#') && !/[^ \t]/.test(indentation)) lines.comments.push(line);
    else {
      lines.notes.push(line);
      noteDepth = Math.min(noteDepth, depth);
    }
    if ((block || sshLine) && depth > noteDepth) lines.isNested = true;
  }
}

/** Returns nothing if the text shows no sign of either format. */
export function readEntries(text: string): Entries | undefined {
  const { blocks, sshLines, comments, notes, isNested } = split(withLineBreaks(text));
  const stray = notes.find((line) => KEY_SIGN.test(line));
  if (stray && /^\W{1,6}END\s/.test(stray)) throw malformed('its END line has no BEGIN line');
  if (!blocks.length && !sshLines.length) {
    if (stray) throw otherFormat(textFormat(text) ?? 'settings');
    if (comments.some((line) => KEY_SIGN.test(line))) throw malformed('it is commented out');
    return undefined;
  }
  if (isNested || notes.some((line) => CONFIGURATION_SIGNS.some((sign) => sign.test(line))))
    throw otherFormat('settings');
  // OpenSSH reads the lines inside a block too.
  if (stray || blocks.some(({ body }) => SSH_SIGN.test(body))) throw severalKeys();
  return { blocks, sshLines };
}
