// Renders the demo's components without a browser, and reads them as a student would see them.
import { parseHTML } from 'linkedom';
import { h, render } from 'preact';
import { act } from 'preact/test-utils';
import { RouteContext } from '../../../demo/src/common/route.tsx';

const { document, Event, Element } = parseHTML('<!doctype html><html><body></body></html>');
// Nothing is laid out here, so there is nothing to scroll, measure or wait for.
Element.prototype.scrollIntoView = Element.prototype.select = () => {};
Object.assign(globalThis, {
  document,
  scrollTo() {},
  requestAnimationFrame() {},
  cancelAnimationFrame() {},
  ResizeObserver: class {
    observe() {}
    disconnect() {}
  },
});

const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const raise = (text) =>
  /^−?\d+$/.test(text) ? text.replaceAll(/./g, (sign) => RAISED[sign] ?? '⁻') : `^(${text})`;

function flatten(node) {
  if (node.nodeType === 3) return node.data;
  if (node.className === 'katex') return node.querySelector('annotation').textContent;
  const text = node.childNodes.map(flatten).join('');
  // A raised number looks the same as raised characters, so one that follows another joins it.
  if (node.localName === 'sup') return raise(text);
  if (node.localName === 'td' && !text) return '. ';
  return /^(?:p|li|h\d|div|td|th|dd|dt)$/.test(node.localName) ? `${text} ` : text;
}

export const textOf = (node) => flatten(node).replaceAll(/\s+/g, ' ').trim();

export class Page {
  root = document.createElement('div');

  show(Component, props) {
    const route = { view: '', fields: {}, update() {}, visit() {} };
    act(() => render(h(RouteContext.Provider, { value: route }, h(Component, props)), this.root));
    return this;
  }

  all = (selector) => [...this.root.querySelectorAll(selector)];
  texts = (selector) => this.all(selector).map(textOf);
  text = (selector) => this.texts(selector)[0];

  #fire(element, type) {
    act(() => void element.dispatchEvent(new Event(type, { cancelable: true })));
  }

  click(selector) {
    this.#fire(this.all(selector)[0], 'click');
  }

  /** Types into the form's boxes in turn, and presses Enter. */
  submit(...texts) {
    this.all('form input').forEach((input, i) => {
      input.value = texts[i] ?? '';
      this.#fire(input, 'input');
    });
    this.#fire(this.all('form')[0], 'submit');
  }
}
