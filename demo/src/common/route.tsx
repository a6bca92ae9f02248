// Keeps the page's state and the address bar in step.
import { createContext, type ComponentChildren } from 'preact';
import { useCallback, useContext, useEffect, useRef, useState } from 'preact/hooks';
import { changed, formatLink, parseLink, type Changes, type Fields, type Place } from './link.js';

export interface Route extends Place {
  /** Edits this view's fields, with no new history entry. */
  update(changes: Changes): void;
  /** Goes somewhere that the Back button returns from. */
  visit(place: Place): void;
  /** A view's fields as they were last seen, if it has been opened. */
  recall(view: string): Fields | undefined;
}

// Safari throws after 100 changes of address in 30 seconds.
const ADDRESS_INTERVAL_MS = 350;

export const RouteContext = createContext<Route | undefined>(undefined);

export function useRoute(): Route {
  return useContext(RouteContext)!;
}

export function useAddressBar(): Route {
  const [place, setPlace] = useState(() => parseLink(location.hash));
  const latest = useRef(place);
  const seen = useRef(new Map<string, Fields>());
  const timer = useRef<number | undefined>(undefined);

  const show = useCallback((next: Place) => {
    seen.current.set(latest.current.view, latest.current.fields);
    latest.current = next;
    setPlace(next);
  }, []);
  const cancelWrite = useCallback(() => {
    clearTimeout(timer.current);
    timer.current = undefined;
  }, []);
  const write = useCallback(() => {
    cancelWrite();
    history.replaceState(null, '', formatLink(latest.current));
  }, [cancelWrite]);

  useEffect(() => {
    function follow(): void {
      cancelWrite();
      show(parseLink(location.hash));
    }
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, [cancelWrite, show]);

  const update = useCallback(
    (changes: Changes) => {
      show({ ...latest.current, fields: changed(latest.current.fields, changes) });
      if (timer.current !== undefined) return;
      write();
      timer.current = window.setTimeout(write, ADDRESS_INTERVAL_MS);
    },
    [show, write],
  );

  return {
    ...place,
    update,
    visit(next) {
      write();
      history.pushState(null, '', formatLink(next));
      show(next);
    },
    recall: (view) => (view === place.view ? place.fields : seen.current.get(view)),
  };
}

interface LinkProps {
  to: Place;
  current?: 'page' | 'true' | false;
  onFollow?: () => void;
  /** For a link that is styled as a button or a card. */
  attributes?: { id?: string; class?: string; 'aria-label'?: string };
  children: ComponentChildren;
}

export function Link({ to, current = false, onFollow, attributes, children }: LinkProps) {
  const { visit } = useRoute();
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    visit(to);
    onFollow?.();
  }
  return (
    <a {...attributes} href={formatLink(to)} aria-current={current || undefined} onClick={follow}>
      {children}
    </a>
  );
}
