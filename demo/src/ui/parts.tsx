// The small pieces that every view is made of.
import type { ComponentChildren, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

interface PanelProps {
  id: string;
  title: ComponentChildren;
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ id, title, aside, children }: PanelProps) {
  return (
    <section id={id} class="panel" aria-labelledby={`${id}-title`}>
      <header>
        <h2 id={`${id}-title`}>{title}</h2>
        {aside && <div class="aside">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

/** A panel that shows only its title until it is opened. */
export function Fold({ id, title, aside, children }: PanelProps) {
  return (
    <details id={id} class="panel">
      <summary>
        {title} {aside && <span class="aside">{aside}</span>}
      </summary>
      {children}
    </details>
  );
}

export function Heading({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="heading">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

export function Notice({ children }: { children: ComponentChildren }) {
  return (
    <p class="notice" role="status">
      {children}
    </p>
  );
}

export function Verdict({ isGood, children }: { isGood: boolean; children: ComponentChildren }) {
  return (
    <span class={isGood ? 'verdict good' : 'verdict bad'}>
      <span aria-hidden="true">{isGood ? '✓' : '✗'}</span> {children}
    </span>
  );
}

/** Moves the focus after the next drawing, for an element that is not on the page yet. */
export function focusSoon(selector: string): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>(selector)?.focus());
}

/** Scrolls to an element whenever `cause` changes, as a reply can appear below a phone's edge. */
export function useInSight<Kind extends Element>(cause: unknown): RefObject<Kind | null> {
  const element = useRef<Kind>(null);
  useLayoutEffect(() => {
    if (cause) element.current?.scrollIntoView({ block: 'nearest' });
  }, [cause]);
  return element;
}

function bringIntoSight(box: Element, marked: Element | null): void {
  if (!marked) return;
  const target = marked.getBoundingClientRect();
  const outer = box.getBoundingClientRect();
  const isHidden = target.left < outer.left + outer.width / 3 || target.right > outer.right;
  if (isHidden && target.width < outer.width / 2) {
    box.scrollLeft += target.left - outer.left - outer.width / 2;
  }
  // A row of headings may cover the top.
  if (target.top < outer.top + 24 || target.bottom > outer.bottom) {
    box.scrollTop += (target.top + target.bottom - outer.top - outer.bottom) / 2;
  }
}

/** Blanks each cell that an edge cuts through, as part of a number reads as another number. */
function veilCutCells(box: Element | null): void {
  if (!box?.querySelector('.grid')) return;
  const left = box.querySelector('th')!.getBoundingClientRect().right;
  const { right } = box.getBoundingClientRect();
  const cells = [...box.querySelectorAll('tr > :not(:first-child)')];
  const areCut = cells.map((cell) => {
    const edges = cell.getBoundingClientRect();
    return edges.left < left - 2 || edges.right > right + 2;
  });
  cells.forEach((cell, i) => cell.toggleAttribute('data-cut', areCut[i]));
  box.toggleAttribute('data-more', areCut.includes(true));
}

/** A box that scrolls by keyboard too, and keeps whatever is marked `now` in sight. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const followed = useRef<Element | null>(null);
  useLayoutEffect(() => {
    // Measuring in the next frame lets all the boxes share one layout.
    const frame = requestAnimationFrame(() => {
      const marked = box.current?.querySelector('.now') ?? null;
      // While the mark stays put, the reader is free to scroll away from it.
      if (box.current && marked !== followed.current) bringIntoSight(box.current, marked);
      followed.current = marked;
      veilCutCells(box.current);
    });
    return () => cancelAnimationFrame(frame);
  });
  useEffect(() => {
    // Turning a phone, or a neighbour that grows, shrinks the box without moving the mark.
    const observer = new ResizeObserver(() => {
      if (box.current) bringIntoSight(box.current, followed.current);
      veilCutCells(box.current);
    });
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      ref={box}
      class="scroller"
      role="group"
      aria-label={label}
      tabIndex={0}
      onScroll={() => veilCutCells(box.current)}
    >
      {children}
    </div>
  );
}

export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = outcome && setTimeout(() => setOutcome(undefined), 2500);
    return () => clearTimeout(timer);
  }, [outcome]);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome('Copied');
    } catch {
      setOutcome('Blocked: copy it by hand');
    }
  }
  return (
    <button type="button" aria-live="polite" onClick={copy}>
      {outcome ?? label}
    </button>
  );
}

/** What each colour means in the pictures nearby. */
export function Legend({ items }: { items: Readonly<Record<string, string>> }) {
  return (
    <ul class="legend" aria-label="Colours">
      {Object.entries(items).map(([role, label]) => (
        <li key={role}>
          <span class={`swatch ${role}`} /> {label}
        </li>
      ))}
    </ul>
  );
}

/** The lab's plain text, with a^b raised, a_1 lowered, true minus signs, and its l set apart from 1. */
export function Raised({ children }: { children: string }) {
  const parts = children
    .replaceAll(/\bl\b/g, 'ℓ')
    .replaceAll(/(?<=[\s(])-(?=\w)/g, '−')
    .split(/(\^(?:\([^)]*\)|−?[\wℓ]+)|_\d+)/);
  function script(part: string) {
    const text = part.slice(1).replace(/^\((.*)\)$/, '$1');
    return part.startsWith('^') ? <sup>{text}</sup> : <sub>{text}</sub>;
  }
  return <span>{parts.map((part, i) => (i % 2 ? script(part) : part))}</span>;
}
