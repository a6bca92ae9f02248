// Builds the demo under a sub-path, and opens it in a real browser. A test fails if its page logs
// an error or asks for anything outside that path.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchBrowser, serve } from '../../support/browser.js';

const SUB_PATH = 'course/week 3/';
const BUILD = fileURLToPath(new URL('../../../demo/build.mjs', import.meta.url));

/** Retries until the page has caught up. */
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 25 });

class Tab {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** Follows a link without a reload, and waits for what it shows. */
  async go(link) {
    await this.page.evaluate((hash) => void (location.hash = hash), link);
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  async settle() {
    await this.page.waitForSelector('main');
    await this.page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      do await frame().then(frame);
      while (document.querySelector('[data-busy=true]'));
    });
  }

  texts(selector) {
    return this.page.$$eval(selector, (found) =>
      found.map(({ textContent }) => textContent.replaceAll(/\s+/g, ' ').trim()),
    );
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  value(field) {
    return this.page.$eval(`#field-${field}`, ({ value }) => value);
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  async choose(field, value) {
    await this.page.select(`#field-${field}`, value);
    await this.settle();
  }

  async type(field, text) {
    await this.page.$eval(`#field-${field}`, (input) => (input.focus(), input.select()));
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.settle();
  }

  isInSight(selector) {
    return this.page.$eval(selector, (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    });
  }

  /** The controls that are under 44 px either way. A link within a sentence is exempt. */
  smallTargets() {
    const controls =
      'button, select, summary, input:not([type=checkbox]), .checks label, a:not(p a)';
    return this.page.$$eval(`:is(${controls}):not(.skip)`, (found) =>
      found.flatMap((control) => {
        const { width, height } = control.getBoundingClientRect();
        return control.checkVisibility() && Math.min(width, height) < 43.5
          ? [control.outerHTML]
          : [];
      }),
    );
  }

  /** Axe's serious and critical findings. */
  async findings() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      window.axe.run({ resultTypes: ['violations'] }),
    );
    return violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  }
}

/** Returns `open(link, options)`, which gives a Tab with storage of its own. */
export function useDemo(browserName = 'chromium') {
  let folder, server, browser;
  let [contexts, problems] = [[], []];

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'splitbase-demo-'));
    execFileSync(process.execPath, [BUILD, '--out', join(folder, SUB_PATH)]);
    server = await serve(folder);
    browser = await launchBrowser(browserName);
  });
  afterEach(async () => {
    const seen = problems;
    await Promise.all(contexts.map((context) => context.close()));
    [contexts, problems] = [[], []];
    expect(seen).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.close();
    rmSync(folder, { recursive: true, force: true });
  });

  return async function open(link = '', { width = 1440, height = 900, media = [] } = {}) {
    const url = new URL(SUB_PATH, server.url).href;
    const context = await browser.createBrowserContext();
    contexts.push(context);
    const page = await context.newPage();
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    page.on('request', (request) => {
      const isInside = request.url().startsWith(url) || /^(?:data|blob):/.test(request.url());
      if (!isInside) problems.push(`requested ${request.url()}`);
    });
    await page.setViewport({ width, height });
    if (media.length) await page.emulateMediaFeatures(media);
    await page.goto(url + link);
    const tab = new Tab(page, url);
    await tab.settle();
    // A page with nothing on it would pass the checks of overflow and of axe.
    expect(await tab.text('main')).not.toContain('cannot run splitbase');
    return tab;
  };
}
