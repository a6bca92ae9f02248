// The transport: buttons, scrubber, keys, and the sentence for the present step.
import { useEffect, useRef, useState } from 'preact/hooks';
import { Reader } from '../common/reader.js';
import { useRoute } from '../common/route.js';
import { counted } from '../common/text.js';
import { controlAttributes, Message, optionsOf, SelectField, SwitchField } from '../ui/fields.js';
import { Raised } from '../ui/parts.js';
import { useKeys } from './keys.js';
import { pastIdle, type Moment } from './model/moment.js';
import { narrate } from './narration/index.js';
import { asDigit, say, type Phrase } from './narration/voice.js';
import { Practice } from './practice/practice.js';
import type { Trace } from './model/trace.js';
import { isModp, PHASES } from './model/values.js';

const SPEEDS = { 1: '1 step/s', 3: '3 steps/s', 10: '10 steps/s', 30: '30 steps/s' };
const LEAP = 10;
const DEFAULTS = { speed: '1', idle: 'show', practice: 'off' };

/** How many steps are done. `end` stays at the end while the inputs change. */
export function readCursor(reader: Reader, total: number): number {
  if (reader.text('step') === 'end') return total;
  if (reader.isBlank('step')) return 0;
  const step = reader.bigint('step') ?? 0n;
  if (step >= 0 && step <= total) return Number(step);
  reader.refuse('step', `This trace has only steps 0 to ${total}, so the nearest is shown.`);
  return step < 0 ? 0 : total;
}

/** On a phone the player is below the inputs, where a chosen example would go unnoticed. */
export function revealPlayer(): void {
  const player = document.getElementById('player');
  if (player && player.getBoundingClientRect().bottom > innerHeight) player.scrollIntoView();
}

export function startStepping(): void {
  revealPlayer();
  const next = document.getElementById('answer') ?? document.getElementById('next');
  next?.focus({ preventScroll: true });
}

function opening(trace: Trace, isPractice: boolean): Phrase[] {
  const goal = isModp(trace) ? 'raise g to the power' : 'multiply P by';
  return say`The goal is to ${goal} k = ${asDigit(trace.options.scalar)}. It takes ${counted(trace.steps.length, 'step')}: ${isPractice ? 'work out the first' : 'press Next for the first'}.`;
}

interface Props {
  moment: Moment;
  reader: Reader;
  notes: readonly string[];
  goTo: (cursor: number) => void;
}

export function Player({ moment: { trace, done, step }, reader, notes, goTo }: Props) {
  const [cursor, total] = [done.length, trace.steps.length];
  const { fields, update } = useRoute();
  const settings = new Reader(fields, DEFAULTS);
  const speed = Number(settings.choice('speed', Object.keys(SPEEDS)) ?? 1);
  const skips = settings.choice('idle', ['show', 'skip']) === 'skip';
  const isPractice = settings.choice('practice', ['off', 'on']) === 'on';
  const stepFrom = (from: number, direction: 1 | -1): number =>
    Math.min(total, skips ? pastIdle(trace, from, direction) : from + direction);
  const next = stepFrom(cursor, 1);
  const skipped = skips && step && !step.isIdle ? cursor - 1 - stepFrom(cursor, -1) : 0;
  const idleCount = trace.steps.filter(({ isIdle }) => isIdle).length;
  const [isPlaying, setPlaying] = useState(false);
  const scrubber = useRef<HTMLInputElement>(null);

  useEffect(() => setPlaying(false), [trace]);
  useEffect(() => {
    if (!isPlaying) return undefined;
    if (cursor === total) return setPlaying(false);
    const timer = setTimeout(() => goTo(next), 1000 / speed);
    return () => clearTimeout(timer);
  }, [isPlaying, cursor, next, total, speed, goTo]);

  const jumpTo = (target: number) => (): void => {
    setPlaying(false);
    goTo(target);
  };
  function togglePlay(): void {
    if (!isPlaying) goTo(cursor === total ? stepFrom(0, 1) : next);
    setPlaying(!isPlaying);
  }
  const buttons = [
    {
      id: 'restart',
      label: 'Restart',
      key: 'Home',
      cap: 'Home',
      act: jumpTo(0),
      isSpent: cursor === 0,
    },
    {
      id: 'back',
      label: 'Back',
      key: 'ArrowLeft',
      cap: '←',
      act: jumpTo(stepFrom(cursor, -1)),
      isSpent: cursor === 0,
    },
    {
      id: 'next',
      label: isPractice ? 'Reveal' : 'Next',
      key: 'ArrowRight',
      cap: '→',
      act: jumpTo(next),
      isSpent: cursor === total,
    },
    {
      id: 'play',
      label: isPlaying ? 'Pause' : 'Play',
      key: 'P',
      cap: 'P',
      act: togglePlay,
      isSpent: false,
    },
    {
      id: 'end',
      label: 'To end',
      key: 'End',
      cap: 'End',
      act: jumpTo(total),
      isSpent: cursor === total,
    },
  ];
  useKeys({
    ...Object.fromEntries(buttons.map(({ key, act }) => [key.toLowerCase(), act])),
    ' ': togglePlay,
    'shift+arrowleft': jumpTo(cursor - LEAP),
    'shift+arrowright': jumpTo(cursor + LEAP),
    s: () => scrubber.current?.focus(),
  });

  const sentence = step ? narrate(trace, cursor - 1).sentence : opening(trace, isPractice);
  return (
    <section id="player" class="panel" aria-label="Player">
      <div class="transport">
        <div class="buttons">
          {buttons.map(({ id, label, key, cap, act, isSpent }) => (
            <button
              key={id}
              id={id}
              type="button"
              class={id === 'next' && !isPractice ? 'primary' : undefined}
              aria-keyshortcuts={key}
              aria-disabled={isSpent}
              onClick={act}
            >
              {label} <kbd aria-hidden="true">{cap}</kbd>
            </button>
          ))}
        </div>
        <input
          {...controlAttributes({ reader, name: 'step' })}
          ref={scrubber}
          type="range"
          aria-label="Step"
          aria-keyshortcuts="S"
          title="S selects the scrubber. Shift with ← or → moves ten steps."
          min={0}
          max={total}
          value={cursor}
          onInput={({ currentTarget }) => jumpTo(currentTarget.valueAsNumber)()}
        />
        <SelectField reader={settings} name="speed" label="Speed" options={optionsOf(SPEEDS)} />
      </div>
      <Message reader={reader} name="step" />
      <div class="telling">
        <div class="narration" aria-live={isPlaying ? 'off' : 'polite'}>
          <p id="position">
            <b>
              Step {cursor} of {total}
            </b>{' '}
            <span>{step ? PHASES[step.phase] : 'Ready'}</span>
            {skipped > 0 && <span id="skipped"> after {skipped} idle</span>}
          </p>
          <div>
            <p id="sentence">
              {sentence.map((phrase) =>
                typeof phrase === 'string' ? phrase : <b class={phrase.role}>{phrase.text}</b>,
              )}
            </p>
            {notes.map((note) => (
              <p class="erratum">
                † The paper differs here. <Raised>{note}</Raised>
              </p>
            ))}
          </div>
        </div>
        <div class="switches">
          <SwitchField
            reader={settings}
            name="practice"
            label="Practice"
            on="on"
            onSwitch={(isOn) => isOn && cursor === total && update({ step: undefined })}
          />
          <SwitchField
            reader={settings}
            name="idle"
            label={
              <span title="An idle step changes nothing, as when it adds O.">
                Skip idle steps ({idleCount})
              </span>
            }
            on="skip"
          />
        </div>
      </div>
      {isPractice && (
        <Practice trace={trace} cursor={cursor} next={next} goTo={(target) => jumpTo(target)()} />
      )}
    </section>
  );
}
