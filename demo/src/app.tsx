import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import { isSupported } from 'splitbase';
import { LeaksView } from './leaks/view.js';
import { LearnView } from './learn/view.js';
import { formatLink } from './common/link.js';
import { RaceView } from './race/view.js';
import { Link, RouteContext, useAddressBar, useRoute } from './common/route.js';
import { FIRST_VISIT } from './steps/model/request.js';
import { StepsView } from './steps/view.js';
import { messageOf } from './common/text.js';
import { TradeoffView } from './tradeoff/view.js';
import { CopyButton, Notice } from './ui/parts.js';
import { ThemeButton } from './ui/theme.js';

const VIEWS = [
  { name: 'learn', title: 'Learn', View: LearnView },
  { name: 'steps', title: 'Step through', View: StepsView },
  { name: 'tradeoff', title: 'Trade-off', View: TradeoffView },
  { name: 'leaks', title: 'Side channels', View: LeaksView },
  { name: 'race', title: 'Race', View: RaceView },
] as const;

const PAPERS = {
  RNP19:
    'Robert, Negre and Plantard, “Efficient Fixed Base Exponentiation and Scalar Multiplication based on a Multiplicative Splitting Exponent Recoding”',
  PR16: 'Plantard and Robert, “Enhanced Digital Signature using RNS Digit Exponent Representation”',
  SS01: 'Sakai and Sakurai, “On the Power of Multidoubling in Speeding Up Elliptic Scalar Multiplication”',
  MH11: 'Moreno and Hasan, “Fast SPA-Resistant Exponentiation Through Simultaneous Processing of Half-Exponents”',
  CT13: 'Chabrier and Tisserand, “On-the-Fly Multi-Base Recoding for ECC Scalar Multiplication without Pre-Computations”',
};

function Guard({ children }: { children: ComponentChildren }) {
  const { view, visit } = useRoute();
  const [error, reset] = useErrorBoundary();
  if (!error) return <>{children}</>;
  function startAgain(): void {
    visit({ view, fields: {} });
    reset();
  }
  return (
    <Notice>
      This view could not be drawn: {messageOf(error)}{' '}
      <button type="button" onClick={startAgain}>
        Start it again
      </button>
    </Notice>
  );
}

function Footer() {
  return (
    <footer class="site">
      <dl>
        {Object.entries(PAPERS).map(([key, citation]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{citation}</dd>
          </div>
        ))}
      </dl>
      <p>
        Everything is computed in this browser by splitbase, which has not been audited. What you
        type goes into the link, so never type a real key.
      </p>
    </footer>
  );
}

export function App() {
  const route = useAddressBar();
  const [canRun] = useState(isSupported);
  const main = useRef<HTMLElement>(null);
  const known = VIEWS.find(({ name }) => name === route.view);
  const shown = known ?? VIEWS[0];
  useEffect(() => {
    document.title = `${shown.title} · splitbase`;
  }, [shown]);

  return (
    <RouteContext.Provider value={route}>
      <header class="site">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <span class="brand">
          <img src="icon.svg" alt="" width="24" height="24" /> splitbase
        </span>
        <nav aria-label="Views">
          {VIEWS.map(({ name, title }) => (
            <Link
              key={name}
              to={{
                view: name,
                fields: route.recall(name) ?? (name === 'steps' ? FIRST_VISIT : {}),
              }}
              current={name === shown.name && 'page'}
            >
              {title}
            </Link>
          ))}
        </nav>
        <div class="tools">
          <CopyButton
            label="Copy link"
            text={() => new URL(formatLink(route), location.href).href}
          />
          <ThemeButton />
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {!known && (
          <Notice>
            The link names a view, “{route.view.slice(0, 40)}”, that does not exist. This is the
            opening view instead.
          </Notice>
        )}
        {canRun ? (
          <Guard key={shown.name}>
            <shown.View />
          </Guard>
        ) : (
          <Notice>This browser cannot run splitbase, which needs WebAssembly with SIMD.</Notice>
        )}
      </main>
      <Footer />
    </RouteContext.Provider>
  );
}
