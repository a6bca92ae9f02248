// One screen of a lesson, its problem or its recap.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { range } from '../common/numbers.js';
import { Link } from '../common/route.js';
import { classes } from '../steps/pictures/parts.js';
import { focusSoon, Verdict } from '../ui/parts.js';
import { Farewell } from './contents.js';
import { CONTENTS, placeOf, questionKey, unsettled, type Told } from './course.js';
import type { Screen } from './model/lesson.js';
import type { Material } from './model/material.js';
import { ClosingProblem } from './problem.js';
import type { Outcome, Progress } from './progress.js';
import { Prose } from './prose.js';
import { Prediction } from './question.js';

interface Props {
  lesson: Told;
  material: Material;
  index: number;
  progress: Progress;
  following: Told | undefined;
}

function titleAt({ screens }: Told, index: number): string {
  return screens[index]?.title ?? (index > screens.length ? 'What you have learnt' : 'Now you try');
}

function Trail({ lesson, index, progress }: Props) {
  const open = unsettled(lesson, progress);
  return (
    <header class="trail">
      <Link to={CONTENTS} attributes={{ id: 'contents' }}>
        All lessons
      </Link>
      <h1>
        Lesson {lesson.number}: {lesson.title}
      </h1>
      <ol aria-label="Screens">
        {range(0, lesson.screens.length + 2).map((i) => {
          const screen = lesson.screens[i];
          const isSolved = i === lesson.screens.length && progress.attemptAt(lesson.id).hasSolved;
          const isDone = isSolved || (screen?.question && !open.includes(screen));
          const label = `${i + 1}: ${titleAt(lesson, i)}${isDone ? ', answered' : ''}`;
          return (
            <li key={i}>
              <Link
                to={placeOf(lesson, i)}
                current={i === index && 'true'}
                attributes={{ class: classes({ done: isDone }), 'aria-label': label }}
              >
                {i + 1}
              </Link>
            </li>
          );
        })}
      </ol>
    </header>
  );
}

function Recap({ lesson, progress, following }: Props) {
  const open = unsettled(lesson, progress);
  return (
    <>
      <div class="words">
        <ul class="recap">
          {lesson.recap.map((text) => (
            <li>
              <Prose>{text}</Prose>
            </li>
          ))}
        </ul>
        <p id="standing">
          {open.length ? 'Questions still open:' : <Verdict isGood>Lesson finished</Verdict>}
        </p>
        <ul id="open">
          {open.map((screen) => (
            <li>
              <Link to={placeOf(lesson, lesson.screens.indexOf(screen))}>{screen.title}</Link>
            </li>
          ))}
        </ul>
        {!following && <Farewell />}
      </div>
      <div id="onward">
        <h3>The same numbers, step by step</h3>
        <p>There you can watch every step, and then type numbers of your own.</p>
        {lesson.onward.map(({ label, to }) => (
          <Link to={to} attributes={{ class: 'button' }}>
            {label}
          </Link>
        ))}
      </div>
    </>
  );
}

function Idea(props: { screen: Screen; outcome?: Outcome; onSettle(outcome: Outcome): void }) {
  const { screen, outcome, onSettle } = props;
  return (
    <>
      <div class="words">
        {screen.text.map((text) => (
          <p>
            <Prose>{text}</Prose>
          </p>
        ))}
      </div>
      <div class="picture">{screen.picture(!screen.question || outcome !== undefined)}</div>
      {screen.question && (
        <Prediction
          lead="Predict."
          question={screen.question}
          outcome={outcome}
          onSettle={onSettle}
        />
      )}
    </>
  );
}

function NextLink({ lesson, index, following, isReady }: Props & { isReady: boolean }) {
  const attributes = { id: 'next-screen', class: classes({ button: true, primary: isReady }) };
  if (index <= lesson.screens.length) {
    return (
      <Link to={placeOf(lesson, index + 1)} attributes={attributes}>
        {isReady ? 'Next' : 'Skip'}
      </Link>
    );
  }
  return (
    <Link to={following ? placeOf(following, 0) : CONTENTS} attributes={attributes}>
      {following ? `Next: lesson ${following.number}` : 'All lessons'}
    </Link>
  );
}

export function Page(props: Props) {
  const { lesson, index, progress } = props;
  const screen = lesson.screens[index];
  const key = screen ? questionKey(lesson, screen) : `${lesson.id} ${index}`;
  const isProblem = index === lesson.screens.length;
  const attempt = progress.attemptAt(lesson.id);
  const outcome = progress.outcomeOf(key);
  const title = useRef<HTMLHeadingElement>(null);

  // The control that had the focus has gone, so the keyboard needs a new place to start from.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    title.current!.focus({ preventScroll: true });
  }, [key]);
  function settle(next: Outcome | undefined): void {
    progress.record(key, next);
    // With the focus on Next, a second Enter would pass over the solution unread.
    focusSoon(next ? '#reply' : '.prediction input');
  }
  function askAnother(): void {
    progress.recordAttempt(lesson.id, { ...attempt, round: attempt.round + 1, steps: [] });
    title.current!.focus();
  }

  return (
    <>
      <Trail {...props} />
      <section key={key} id="screen" class="panel" aria-labelledby="screen-title">
        <h2 ref={title} id="screen-title" tabIndex={-1}>
          {titleAt(lesson, index)}
        </h2>
        {screen && <Idea screen={screen} outcome={outcome} onSettle={settle} />}
        {isProblem && <ClosingProblem {...props} />}
        {!screen && !isProblem && <Recap {...props} />}
        <div class="turn">
          <Link to={index ? placeOf(lesson, index - 1) : CONTENTS} attributes={{ class: 'button' }}>
            Back
          </Link>
          <NextLink
            {...props}
            isReady={isProblem ? attempt.hasSolved : !screen?.question || !!outcome}
          />
          {isProblem && (
            <button type="button" id="again" onClick={askAnother}>
              New numbers
            </button>
          )}
          {outcome && (
            <button type="button" id="again" onClick={() => settle(undefined)}>
              Ask me again
            </button>
          )}
        </div>
      </section>
    </>
  );
}
