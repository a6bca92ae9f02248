// The multi-base chain: the scalar shrinking link by link, and the formula that this spells.
import { power, short } from '../../common/text.js';
import { Panel } from '../../ui/parts.js';
import { Tex } from '../../ui/tex.js';
import { all, is, last, type Moment } from '../model/moment.js';
import { powersOf, productTex } from '../narration/variable.js';
import { tex } from '../narration/voice.js';
import { Boxes, classes } from './parts.js';
import { register } from './register.js';

const LINKS_SHOWN = 18;
const TERMS_SHOWN = 5;

function nestedFormula({ trace, done }: Moment): string {
  const terms = all(done, 'term').map(({ values }) => values);
  const shown = terms.slice(0, TERMS_SHOWN);
  const innermost =
    terms.length > TERMS_SHOWN ? '\\cdots' : tex`${terms.at(-1)?.rest ?? trace.options.scalar}`;
  const nested = shown.reduceRight((inner, { digit, exponents }) => {
    const product = productTex(powersOf(trace, exponents));
    const scaled = inner === '1' ? product : `${product}\\,(${inner})`;
    return digit ? `${digit} + ${scaled}` : scaled;
  }, innermost);
  return `k = ${nested}`;
}

export function Chain(moment: Moment) {
  const { trace, done, step } = moment;
  const links = all(done, 'select', 'divide').filter(
    (link) => link.event === 'divide' || link.values.digit,
  );
  const shown = links.slice(-LINKS_SHOWN);
  const start = links.at(-LINKS_SHOWN - 1)?.values.rest ?? trace.options.scalar;
  const boxes =
    trace.method.name === 'multibase' && trace.method.order === 'backwards'
      ? [register(moment, 'Q', 'sum', last(done, 'chain-start', 'scale', 'chain-add'))]
      : [
          register(moment, 'P′, the running base', 'stored', last(done, 'scale'), 1),
          register(moment, 'Q', 'sum', last(done, 'chain-add', 'chain-end')),
        ];
  return (
    <Panel
      id="chain"
      title="The multi-base chain"
      aside={links.length > shown.length && `the last ${shown.length} of ${links.length} links`}
    >
      <ol class="chain">
        <li>
          <b class="digit">{short(start, 10)}</b>
        </li>
        {shown.map((link) => (
          <li>
            <span class="link">
              {is(link, 'select')
                ? `${link.values.digit > 0 ? '−' : '+'} ${Math.abs(link.values.digit)}`
                : `÷ ${link.values.times > 1 ? power(link.values.base, link.values.times) : link.values.base}`}
            </span>
            <b class={classes({ digit: true, now: link === step })}>
              {short(link.values.rest, 10)}
            </b>
          </li>
        ))}
      </ol>
      <p class="formula">
        <Tex>{nestedFormula(moment)}</Tex>
      </p>
      <Boxes label="Points" boxes={boxes} />
    </Panel>
  );
}
