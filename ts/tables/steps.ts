// Long jobs are generators that yield their progress, so one job can run at once or in slices.

export function finish<T>(steps: Generator<number, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

// Half a frame at 60 Hz, which leaves room for the step that overruns it.
const SLICE_MILLISECONDS = 8;

/**
 * Waits for a new task, so that input, rendering and timers get their turn. The one call that every
 * runtime has, setTimeout, would leave the processor idle for a good part of the time.
 */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    if (typeof MessageChannel !== 'function') return void setTimeout(resolve);
    // Browsers delay nested timers by 4 ms, and by a second in a background tab.
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener('message', () => (port1.close(), resolve()));
    port1.start();
    port2.postMessage(undefined);
  });
}

export async function finishInSlices<T>(
  steps: Generator<number, T>,
  signal: AbortSignal,
  onSlice?: (progress: number) => void,
): Promise<T> {
  // Steps never run the caller's code, so an abort always finds them suspended.
  const stop = (): unknown => steps.return(undefined as T);
  signal.addEventListener('abort', stop);
  try {
    for (;;) {
      signal.throwIfAborted();
      const deadline = performance.now() + SLICE_MILLISECONDS;
      let step = steps.next();
      while (!step.done && performance.now() < deadline) step = steps.next();
      if (step.done) return step.value;
      onSlice?.(step.value);
      await nextTask();
    }
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}
